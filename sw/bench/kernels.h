// Plain-C loop kernels, as a user would write them and a stock compiler vectorizes them.
#pragma once

enum { OPERANDS = 4, SIZES = 3, MAX_ELEMENTS = 4200 };

// Every kernel receives four arrays that do not overlap.
#define KERNEL(name)                                                                \
  static void name(long n, void* restrict p0, void* restrict p1, void* restrict p2, \
                   void* restrict p3)

struct kernel {
  const char* name;
  void (*run)(long n, void* restrict, void* restrict, void* restrict, void* restrict);
  // One letter per array; the first is the output. d: double, f: float, i: int32, h: int16,
  // b: uint8, p: double, a power of two, x: int32, a permutation.
  const char* operands;
  // Each array holds square*n*n + linear*n + 16 elements.
  int square, linear;
  int sizes[SIZES];
};

extern const struct kernel kernels[];  // ends with a null name
