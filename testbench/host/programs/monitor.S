// Checks that the monitor is invisible: a system call keeps every register but a0, and misaligned
// scalar accesses work in each encoding. The exit code is 0, or the number of the failed check.

#define KEPT 1,3,4,5,6,7,8,9,11,12,13,14,15,16,18,19,20,21,22,23,24,25,26,27,28,29,30,31
#define ALL 0,2,10,17,KEPT

.macro expect number, register, value
  li a0, \value
  li a7, \number
  bne \register, a0, fail
.endm

.macro expect_all_kept number
  .irp n, KEPT
    expect \number, x\n, 100 + \n
  .endr
  .irp n, ALL
    fmv.x.d a0, f\n
    addi a0, a0, -200 - \n
    li a7, \number + 1
    bnez a0, fail
  .endr
.endm

  .globl _start
_start:
  addi sp, sp, -64
  .irp n, ALL
    li a0, 200 + \n
    fmv.d.x f\n, a0
  .endr
  .irp n, KEPT
    li x\n, 100 + \n
  .endr
  li a7, 9999
  ecall
  addi a0, a0, 38  // ENOSYS
  li a7, 1
  bnez a0, fail
  expect_all_kept 2
  sd zero, 1(sp)
  ld zero, 1(sp)
  expect_all_kept 4

  li s1, 0x8182838485868788
  fmv.d.x fs1, s1
  sd s1, 3(sp)
  ld t6, 3(sp)
  expect 10, t6, 0x8182838485868788
  lw t6, 3(sp)
  expect 11, t6, 0xffffffff85868788
  lwu t6, 3(sp)
  expect 12, t6, 0x85868788
  lh t6, 3(sp)
  expect 13, t6, 0xffffffffffff8788
  lhu t6, 3(sp)
  expect 14, t6, 0x8788
  flw ft11, 3(sp)
  fmv.x.d t6, ft11
  expect 15, t6, 0xffffffff85868788
  sh zero, 5(sp)
  fsw fs1, 7(sp)
  fld ft0, 3(sp)
  fmv.x.d t6, ft0
  expect 16, t6, 0x8586878800008788

  addi sp, sp, 1
  mv s0, sp
  c.fsd fs1, 16(s0)
  c.sw s1, 20(s0)
  c.ldsp t6, 16(sp)
  expect 20, t6, 0x8586878885868788
  c.sdsp s1, 24(sp)
  c.lw a5, 28(s0)
  expect 21, a5, 0xffffffff81828384
  c.fldsp ft0, 24(sp)
  c.fsdsp ft0, 32(sp)
  c.swsp zero, 32(sp)
  c.ld a5, 32(s0)
  expect 22, a5, 0x8182838400000000
  c.sd s1, 40(s0)
  c.fld fa5, 40(s0)
  fmv.x.d a5, fa5
  expect 23, a5, 0x8182838485868788

  li a7, 0
fail:
  mv a0, a7
  li a7, 93
  ecall
