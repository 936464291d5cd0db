// For the scalar core's test programs. A test is a function that returns 0, or the line of the
// first check that failed. Checks use t5 and t6.
#pragma once
// clang-format off

#define TEST(name) .globl name; .type name, @function; .balign 64; name:
#define PASS li a0, 0; ret
#define EXPECT_SAME(x, y) li t6, __LINE__; bne x, y, failed
#define EXPECT(x, value) li t5, value; EXPECT_SAME(x, t5)
#define EXPECT_AT(x, label) lla t5, label; EXPECT_SAME(x, t5)
