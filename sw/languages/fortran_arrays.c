// The array operations that flang does not put in line, for types that are only their bytes.
#include <math.h>
#include <riscv_vector.h>
#include <stdlib.h>
#include <string.h>

#include "fortran.h"

// The arguments of these have changed between flang's releases, and are those of release 22.
#if __clang_major__ >= 22

// The values of STAT=.
enum { Success = 0, NotAllocated = 11, AlreadyAllocated = 12, OutOfMemory = 19 };

#define FATAL(message) FORTRAN(ReportFatalUserError)(message, file, line)

static int64_t element_count(const Descriptor* array) {
  int64_t count = 1;
  for (int i = 0; i < array->rank; ++i) count *= array->dimensions[i].extent;
  return count;
}

// The address of the element that has this place in array element order.
static char* element(const Descriptor* array, int64_t index) {
  char* address = array->base;
  for (int i = 0; i < array->rank; ++i) {
    const Dimension* dimension = &array->dimensions[i];
    if (i + 1 == array->rank) return address + index * dimension->stride;
    address += index % dimension->extent * dimension->stride;
    index /= dimension->extent;
  }
  return address;
}

bool FORTRAN(IsContiguous)(const Descriptor* array) {
  int64_t stride = array->element_bytes;
  for (int i = 0; i < array->rank; ++i) {
    const Dimension* dimension = &array->dimensions[i];
    if (dimension->extent != 1 && dimension->stride != stride) return element_count(array) == 0;
    stride *= dimension->extent;
  }
  return true;
}

static void copy_descriptor(Descriptor* to, const Descriptor* from) {
  memcpy(to, from, offsetof(Descriptor, dimensions) + from->rank * sizeof(Dimension));
}

// Sets the strides, and returns the size in bytes, or -1 if that overflows.
static int64_t make_contiguous(Descriptor* array) {
  int64_t bytes = array->element_bytes;
  for (int i = 0; i < array->rank; ++i) {
    array->dimensions[i].stride = bytes;
    if (__builtin_mul_overflow(bytes, array->dimensions[i].extent, &bytes)) return -1;
  }
  return bytes;
}

static bool allocate(Descriptor* array) {
  const int64_t bytes = make_contiguous(array);
  array->base = bytes < 0 ? NULL : malloc(bytes + 1);
  return array->base != NULL;
}

static void copy_row(char* to, int64_t to_stride, const char* from, int64_t from_stride,
                     int64_t count, size_t bytes) {
  for (size_t done = 1; count > 0; count -= done) {
    if (bytes == 8) {
      done = __riscv_vsetvl_e64m8(count);
      __riscv_vsse64((uint64_t*)to, to_stride,
                     __riscv_vlse64_v_u64m8((const uint64_t*)from, from_stride, done), done);
    } else if (bytes == 4) {
      done = __riscv_vsetvl_e32m8(count);
      __riscv_vsse32((uint32_t*)to, to_stride,
                     __riscv_vlse32_v_u32m8((const uint32_t*)from, from_stride, done), done);
    } else {
      memcpy(to, from, bytes);
    }
    to += (int64_t)done * to_stride;
    from += (int64_t)done * from_stride;
  }
}

// `from` is a scalar or has the shape of `to`. They may overlap only if both are contiguous.
static void copy(const Descriptor* to, const Descriptor* from) {
  const int64_t count = element_count(to);
  if (to->rank == from->rank && FORTRAN(IsContiguous)(to) && FORTRAN(IsContiguous)(from)) {
    memmove(to->base, from->base, count * to->element_bytes);
    return;
  }
  const Dimension* row = &to->dimensions[0];
  for (int64_t at = 0; at < count; at += row->extent) {
    copy_row(element(to, at), row->stride, element(from, at),
             from->rank != 0 ? from->dimensions[0].stride : 0, row->extent, to->element_bytes);
  }
}

void FORTRAN(CopyInAssign)(Descriptor* temporary, const Descriptor* from, const char* file,
                           int line) {
  copy_descriptor(temporary, from);
  temporary->attribute = Allocatable;
  if (!allocate(temporary)) FATAL("out of memory for a temporary array");
  copy(temporary, from);
}

void FORTRAN(CopyOutAssign)(const Descriptor* to, Descriptor* temporary) {
  if (to != NULL) copy(to, temporary);
  free(temporary->base);
  temporary->base = NULL;
}

static bool same_shape(const Descriptor* a, const Descriptor* b) {
  for (int i = 0; i < b->rank; ++i) {
    if (a->dimensions[i].extent != b->dimensions[i].extent) return false;
  }
  return true;
}

// What flang 22 records of a derived type: its module __fortran_type_info has the declaration.
typedef struct {
  char members[429];
  bool needs_no_initialization, needs_no_destruction, needs_no_finalization,
      has_no_defined_assignment;
} TypeRecord;

// Its address follows the dimensions. Null for an intrinsic type.
static const TypeRecord* type_record(const Descriptor* array) {
  if (array->type != DerivedType) return NULL;
  const TypeRecord* record;
  memcpy(&record, array->dimensions + array->rank, sizeof record);
  return record;
}

static const char* const unsupported_type =
    "this use of a derived type needs a part of flang's runtime that Weft does not have";

static void require_plain(const Descriptor* array, const char* file, int line) {
  if (array->type != DerivedType) return;
  const TypeRecord* const type = type_record(array);
  const bool is_readable = type != NULL && __clang_major__ == 22;  // flang is of clang's release
  if (!is_readable || !type->needs_no_initialization || !type->needs_no_destruction ||
      !type->needs_no_finalization || !type->has_no_defined_assignment) {
    FATAL(unsupported_type);
  }
}

// No descriptor changes its type here, as that of a polymorphic variable would have to.
static void require_one_plain_type(const Descriptor* to, const Descriptor* from, const char* file,
                                   int line) {
  require_plain(from, file, line);
  if (to->type == AnyType || type_record(to) != type_record(from)) FATAL(unsupported_type);
}

// flang calls this for every structure constructor.
void FORTRAN(Initialize)(const Descriptor* array, const char* file, int line) {
  require_plain(array, file, line);
}

static void require_equal_lengths(const Descriptor* a, const Descriptor* b, const char* file,
                                  int line) {
  if (a->element_bytes != b->element_bytes) {
    FATAL("strings of unequal lengths need a part of flang's runtime that Weft does not have");
  }
}

void FORTRAN(Assign)(Descriptor* to, const Descriptor* from, const char* file, int line) {
  require_one_plain_type(to, from, file, line);
  require_equal_lengths(to, from, file, line);
  if (to->attribute == Allocatable && (to->base == NULL || !same_shape(to, from))) {
    if (to->rank != from->rank) FATAL("a scalar is assigned to an array that is not allocated");
    Descriptor fresh;
    FORTRAN(CopyInAssign)(&fresh, from, file, line);  // `from` may be a part of `to`.
    free(to->base);
    to->base = fresh.base;
    memcpy(to->dimensions, fresh.dimensions, to->rank * sizeof(Dimension));
  } else if (!same_shape(to, from)) {
    FATAL("the two sides of an array assignment differ in shape");
  } else if (from->rank == 0 || (FORTRAN(IsContiguous)(to) && FORTRAN(IsContiguous)(from))) {
    copy(to, from);
  } else {
    Descriptor temporary;
    FORTRAN(CopyInAssign)(&temporary, from, file, line);
    FORTRAN(CopyOutAssign)(to, &temporary);
  }
}

void FORTRAN(AssignTemporary)(Descriptor* to, const Descriptor* from, const char* file, int line)
    __attribute__((alias("_FortranAAssign")));

void FORTRAN(AllocatableSetBounds)(Descriptor* array, int index, int64_t lower, int64_t upper) {
  if (array->base != NULL) return;
  array->dimensions[index].lower = upper >= lower ? lower : 1;
  array->dimensions[index].extent = upper >= lower ? upper - lower + 1 : 0;
}

void FORTRAN(AllocatableApplyMold)(Descriptor* array, const Descriptor* mold, int rank) {
  if (array->base != NULL) return;
  require_one_plain_type(array, mold, NULL, 0);
  array->element_bytes = mold->element_bytes;
  if (mold->rank == rank) memcpy(array->dimensions, mold->dimensions, rank * sizeof(Dimension));
}

static int report(int status, bool has_stat, const Descriptor* text, const char* file, int line) {
  const char* message = status == OutOfMemory        ? "out of memory"
                        : status == AlreadyAllocated ? "the array is already allocated"
                                                     : "the array is not allocated";
  if (!has_stat) FATAL(message);
  for (size_t i = 0; text != NULL && i < text->element_bytes; ++i) {
    text->base[i] = i < strlen(message) ? message[i] : ' ';
  }
  return status;
}

int FORTRAN(AllocatableAllocate)(Descriptor* array, void* stream, bool has_stat,
                                 const Descriptor* text, const char* file, int line) {
  (void)stream;
  require_plain(array, file, line);
  if (array->base != NULL) return report(AlreadyAllocated, has_stat, text, file, line);
  return allocate(array) ? Success : report(OutOfMemory, has_stat, text, file, line);
}

int FORTRAN(AllocatableAllocateSource)(Descriptor* array, const Descriptor* source, bool has_stat,
                                       const Descriptor* text, const char* file, int line) {
  const int status = FORTRAN(AllocatableAllocate)(array, NULL, has_stat, text, file, line);
  if (status == Success) FORTRAN(Assign)(array, source, file, line);
  return status;
}

int FORTRAN(AllocatableDeallocate)(Descriptor* array, bool has_stat, const Descriptor* text,
                                   const char* file, int line) {
  require_plain(array, file, line);
  if (array->base == NULL) return report(NotAllocated, has_stat, text, file, line);
  FORTRAN(CopyOutAssign)(NULL, array);
  return Success;
}

int FORTRAN(MoveAlloc)(Descriptor* to, Descriptor* from) {
  require_one_plain_type(to, from, NULL, 0);
  if (to == from) return Success;
  free(to->base);
  copy_descriptor(to, from);
  from->base = NULL;
  return Success;
}

void FORTRAN(Spread)(Descriptor* result, const Descriptor* source, int dim, int64_t copies,
                     const char* file, int line) {
  require_plain(source, file, line);
  if (dim < 1 || dim > source->rank + 1) FATAL("SPREAD has no such dimension");
  Descriptor spread;  // the source, with one more dimension whose stride is zero
  copy_descriptor(&spread, source);
  ++spread.rank;
  for (int i = 0, next = 0; i < spread.rank; ++i) {
    spread.dimensions[i] =
        i + 1 == dim ? (Dimension){1, copies > 0 ? copies : 0, 0} : source->dimensions[next++];
    spread.dimensions[i].lower = 1;
  }
  FORTRAN(CopyInAssign)(result, &spread, file, line);
}

// An array constructor at work, in room that the compiler provides.
typedef struct {
  Descriptor* array;  // of rank 1, and already allocated if its size is known
  int64_t count, capacity;
} Constructor;

void FORTRAN(InitArrayConstructorVector)(Constructor* constructor, Descriptor* array) {
  require_plain(array, NULL, 0);
  if (array->base == NULL) array->dimensions[0] = (Dimension){1, 0, array->element_bytes};
  *constructor = (Constructor){array, 0, array->dimensions[0].extent};
}

// Returns the place for `count` more elements.
static char* extend(Constructor* constructor, int64_t count) {
  Descriptor* array = constructor->array;
  constructor->count += count;
  if (constructor->count > constructor->capacity || array->base == NULL) {
    constructor->capacity = constructor->count + constructor->capacity;
    array->base = realloc(array->base, constructor->capacity * array->element_bytes + 1);
    if (array->base == NULL) FORTRAN(ReportFatalUserError)("out of memory", NULL, 0);
  }
  if (array->dimensions[0].extent < constructor->count) {
    array->dimensions[0].extent = constructor->count;
  }
  return array->base + (constructor->count - count) * array->element_bytes;
}

void FORTRAN(PushArrayConstructorValue)(Constructor* constructor, const Descriptor* from) {
  require_equal_lengths(constructor->array, from, NULL, 0);
  Descriptor part;
  copy_descriptor(&part, from);
  make_contiguous(&part);
  part.base = extend(constructor, element_count(from));
  copy(&part, from);
}

void FORTRAN(PushArrayConstructorSimpleScalar)(Constructor* constructor, const void* from) {
  memcpy(extend(constructor, 1), from, constructor->array->element_bytes);
}

// Scaled by the largest element, so that no square overflows or underflows needlessly.
#define NORM2(kind, Real)                                              \
  Real FORTRAN(Norm2_##kind)(const Descriptor* array) {                \
    const int64_t count = element_count(array);                        \
    double largest = 0;                                                \
    for (int64_t i = 0; i < count; ++i) {                              \
      largest = fmax(largest, fabs(*(const Real*)element(array, i)));  \
    }                                                                  \
    const double scale = largest == 0 || isinf(largest) ? 1 : largest; \
    double sum = 0;                                                    \
    for (int64_t i = 0; i < count; ++i) {                              \
      const double x = *(const Real*)element(array, i) / scale;        \
      sum += x * x;                                                    \
    }                                                                  \
    return scale * sqrt(sum);                                          \
  }

NORM2(4, float)
NORM2(8, double)

#endif
