// Sets up the machine, and hands traps to the host. It runs at any address and changes no register
// of the program but mscratch and the trap CSRs.
#include "mailbox.h"

#define MSTATUS_FS_VS 0x6600

// Applies a load or a store to every register and its slot in the mailbox at t6.
.macro each_x op
  .irp n, 1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30
    \op x\n, MAILBOX_X + 8 * \n(t6)
  .endr
.endm

// The same for the FP registers, with sp at the first slot, for the short encodings.
.macro each_f op
  lla sp, mailbox + MAILBOX_F
  .irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
    \op f\n, 8 * \n(sp)
  .endr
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
  lla t6, mailbox
  each_x sd
  csrr a0, mscratch
  sd a0, MAILBOX_X + 8 * 31(t6)
  csrr a0, mepc
  sd a0, MAILBOX_PC(t6)
  csrr a0, mtval
  sd a0, MAILBOX_VALUE(t6)
  csrr a0, mcause
  sd a0, MAILBOX_CAUSE(t6)
  andi a0, a0, ~2
  addi a0, a0, -4  // causes 4 and 6: a misaligned load or store
  beqz a0, misaligned
to_host:
  csrr a0, mcycle  // The host's time is not the program's, and differs from run to run.
  wfi
  csrw mcycle, a0
resume:
  lla t6, mailbox
  ld a0, MAILBOX_PC(t6)
  csrw mepc, a0
  each_x ld
  ld t6, MAILBOX_X + 8 * 31(t6)
  mret

misaligned:
  csrr s0, mstatus
  li a0, MSTATUS_FS_VS
  csrs mstatus, a0
  each_f fsd
  lla sp, _start + MONITOR_STACK
  mv a0, t6
  lla a1, _start
  call emulate_misaligned
  each_f fld
  csrw mstatus, s0
  beqz a0, to_host
  j resume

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
  each_f fld
  j to_host

  .set mailbox, _start + MONITOR_MAILBOX
