// How flang describes an array: CFI_cdesc_t of its ISO_Fortran_binding.h. The host reads this too.
#pragma once

#include <stdint.h>

enum { DescriptorVersion = 20240719, MaxRank = 15 };
enum { Allocatable = 2 };  // an attribute
enum { Int8 = 7, Float = 27, Double = 28, FloatComplex = 34, DoubleComplex = 35, DerivedType = 42 };
enum { AnyType = -1 };  // of CLASS(*)

struct Dimension {
  int64_t lower, extent, stride;  // The stride is in bytes.
};

struct Descriptor {
  char* base;
  uint64_t element_bytes;
  int32_t version;
  uint8_t rank;
  int8_t type;
  uint8_t attribute, extra;
  struct Dimension dimensions[MaxRank];  // One from the compiler has room for only `rank`.
};
