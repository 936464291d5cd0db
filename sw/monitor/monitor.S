// Sets up the machine, and hands traps to the host. It runs at any address and changes no register
// of the program but mscratch and the trap CSRs.
//
// With DEBUGGER it shows the host all of the program's registers, and lets it change them and the
// code. With NODE it has the runtime's far_vector.c finish vector accesses to far addresses.
#include "mailbox.h"
#include "toolchain/config/clint.h"

// Applies a load or a store to every register and its slot in the mailbox at t6.
.macro each_x op
  .irp n, 1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30
    \op x\n, MAILBOX_X + 8 * \n(t6)
  .endr
.endm

// The same for the f registers, with sp at their slots.
.macro each_f op
  .irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
    \op f\n, 8 * \n(sp)
  .endr
.endm

.macro each_v op
  ld a0, MAILBOX_VECTORS(t6)
  csrr a1, vlenb
  slli a1, a1, 3
  .irp n, 0, 8, 16, 24
    \op v\n, (a0)
    add a0, a0, a1
  .endr
.endm

.macro save csr, slot
  csrr a0, \csr
  sd a0, \slot(t6)
.endm

.macro restore csr, slot
  ld a0, \slot(t6)
  csrw \csr, a0
.endm

.macro save_for_debugger
  lla t6, mailbox
  save mstatus, MAILBOX_MSTATUS
  li a0, MSTATUS_FS_VS
  csrs mstatus, a0
  save mie, MAILBOX_MIE
  save fcsr, MAILBOX_FCSR
  save vcsr, MAILBOX_VCSR
  save vstart, MAILBOX_VSTART
  save vl, MAILBOX_VL
  save vtype, MAILBOX_VTYPE
  save vlenb, MAILBOX_VLENB
  csrw vstart, zero
  addi sp, t6, MAILBOX_F
  each_f fsd
  each_v vs8r.v
  csrr a0, mcause
  bgez a0, 1f
  li a0, CLINT_MSIP  // An interrupt is how the host halts the program.
  sw zero, 0(a0)
1:
.endm

.macro restore_for_debugger
  fence.i
  each_v vl8r.v
  each_f fld
  ld a0, MAILBOX_VL(t6)
  ld a1, MAILBOX_VTYPE(t6)
  vsetvl zero, a0, a1
  restore vstart, MAILBOX_VSTART
  restore vcsr, MAILBOX_VCSR
  restore fcsr, MAILBOX_FCSR
  restore mie, MAILBOX_MIE
  restore mstatus, MAILBOX_MSTATUS
.endm

  .section .text.start, "ax"
  .option norelax
  .globl _start
_start:
  .option push
  .option norvc
  j boot
  .org MONITOR_RETURN
  fmv.x.d a1, fa0
  .org MONITOR_RETURNED
  ebreak
  .option pop

trap:
  csrw mscratch, t6
  .org trap + MONITOR_TRAP_WITH_T6_SAVED
  lla t6, mailbox
  each_x sd
  save mscratch, MAILBOX_X + 8 * 31
  save mepc, MAILBOX_PC
  save mtval, MAILBOX_VALUE
  save mcause, MAILBOX_CAUSE
#ifdef NODE
  ld a0, MAILBOX_VALUE(t6)
  bgez a0, to_host
  lla a0, 2f
  csrrw a0, mtvec, a0
  sd a0, MAILBOX_MTVEC(t6)
  ld t0, MAILBOX_FAR_VECTOR(t6)
  addi sp, t0, FAR_VECTOR_REGISTERS
  mv a0, t6
  mv a1, sp
  jalr ra, t0
  mv a1, a0
  j 3f
  .balign 4
2:li a1, 0  // The routine's own access has trapped.
3:lla t6, mailbox
  restore mtvec, MAILBOX_MTVEC
  bnez a1, to_program
#endif
to_host:
#ifdef DEBUGGER
  save_for_debugger
#endif
  csrrw a0, mie, zero  // Only the host may end this sleep.
  csrr a1, mcycle      // The host's time is not the program's, and differs from run to run.
  csrr a2, time
  wfi
  csrw mcycle, a1
  li a1, CLINT_MTIME
  sd a2, 0(a1)
  csrw mie, a0
  lla t6, mailbox
#ifdef DEBUGGER
  restore_for_debugger
#endif
to_program:
  restore mepc, MAILBOX_PC
  each_x ld
  ld t6, MAILBOX_X + 8 * 31(t6)
  mret

// Registers start at random, and a program may store any of them, so each gets a value.
boot:
  lla a0, trap
  csrw mtvec, a0
  li a0, MSTATUS_FS_VS
  csrs mstatus, a0
  csrw fcsr, zero
  csrw vcsr, zero
  csrw vstart, zero
  vsetvli a0, zero, e64, m8, ta, ma
  .irp n, 0, 8, 16, 24
    vmv.v.i v\n, 0
  .endr
  lla sp, mailbox + MAILBOX_F
  each_f fld
  j to_host

  .set mailbox, _start + MONITOR_MAILBOX
