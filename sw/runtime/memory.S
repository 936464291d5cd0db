// Compilers turn plain copy and fill loops into calls of these, so they use the vector unit.
// They are weak, since a freestanding program may bring some of its own.

.macro function name
  .weak \name
  .type \name, @function
\name:
.endm

function memmove
  sub t0, a0, a1
  bgeu t0, a2, .Lforward  // the destination does not start inside the source
1:
  vsetvli t0, a2, e8, m8, ta, ma
  sub a2, a2, t0
  add t1, a1, a2
  vle8.v v8, (t1)
  add t1, a0, a2
  vse8.v v8, (t1)
  bnez a2, 1b
  ret
  .size memmove, . - memmove

function memcpy
.Lforward:
  mv a3, a0
1:
  vsetvli t0, a2, e8, m8, ta, ma
  vle8.v v8, (a1)
  add a1, a1, t0
  sub a2, a2, t0
  vse8.v v8, (a3)
  add a3, a3, t0
  bnez a2, 1b
  ret
  .size memcpy, . - memcpy

function memset
  mv a3, a0
  vsetvli t0, a2, e8, m8, ta, ma
  vmv.v.x v8, a1
1:
  vsetvli t0, a2, e8, m8, ta, ma
  sub a2, a2, t0
  vse8.v v8, (a3)
  add a3, a3, t0
  bnez a2, 1b
  ret
  .size memset, . - memset
