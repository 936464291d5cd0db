// A program's first instructions. As under Linux, sp points at argc, which argv follows.
  .globl _start
  .type _start, @function
_start:
  lla tp, __tls_base
  call __libc_init_array
  lw a0, 0(sp)
  addi a1, sp, 8
  slli a2, a0, 3
  add a2, a2, a1
  addi a2, a2, 8  // envp
  call main
  tail exit
  .size _start, . - _start
