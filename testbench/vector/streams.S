// Loops of vector instructions at the largest vl, whose rates the tests measure.
// Each is f(repeats, from, to, distance), and returns vl.

.macro stream name, sew, lmul
  .globl \name
  .type \name, @function
\name:
  vsetvli t0, zero, \sew, \lmul, ta, ma
1:
.endm

.macro again
  addi a0, a0, -1
  bnez a0, 1b
  fence
  mv a0, t0
  ret
.endm

  .text

stream copy_bytes, e8, m8
  add t1, a1, a3
  vle8.v v8, (t1)
  sub t1, a2, a3
  addi t1, t1, 64
  vse8.v v8, (t1)
again

stream multiply_add, e64, m8
  vle64.v v16, (a1)
  vle64.v v8, (a2)
  vfmacc.vv v8, v16, v16
  vse64.v v8, (a2)
again

stream strided_load, e64, m8
  vlse64.v v8, (a1), a3
again

// `to` holds the indices.
stream gather, e64, m8
  vle64.v v16, (a2)
  vluxei64.v v8, (a1), v16
again

stream slide, e8, m8
  vslideup.vx v16, v8, a3
  vslidedown.vx v8, v24, a3
again

// The fence keeps the repeats apart, so only chaining can overlap the four instructions.
stream masked_chain, e64, m8
  vle64.v v8, (a1)
  vmsne.vi v0, v8, 0
  vfadd.vv v16, v8, v8, v0.t
  vse64.v v16, (a2), v0.t
  fence
again

stream through_memory, e64, m8
  vse64.v v16, (a2)
  vle64.v v8, (a2)
  fence
again

// Keeps every element but the first, so that the count passes the top of each group of elements.
stream compress, e64, m8
  vid.v v16
  vmsne.vi v1, v16, 0
  vcompress.vm v8, v16, v1
  vse64.v v8, (a2)
again
