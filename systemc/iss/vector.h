// What the vector instructions share: their operands, and the loops over elements.
#pragma once

#include <cstdint>
#include <type_traits>

#include "systemc/iss/hart.h"

namespace weft::iss {

// The element type bool stands for a mask.
template <class T>
T element(const uint8_t* group, size_t index) {
  if constexpr (std::is_same_v<T, bool>) {
    return group[index / 8] >> index % 8 & 1;
  } else {
    return load_bytes<T>(group + index * sizeof(T));
  }
}

template <class T>
void set_element(uint8_t* group, size_t index, std::type_identity_t<T> value) {
  if constexpr (std::is_same_v<T, bool>) {
    group[index / 8] = (group[index / 8] & ~(1U << index % 8)) | unsigned{value} << index % 8;
  } else {
    store_bytes(group + index * sizeof(T), value);
  }
}

// Calls function(T{}) with the unsigned type of 2^size bytes.
template <class Function>
void with_type(int size, Function function) {
  switch (size) {
    case 0: return function(uint8_t{});
    case 1: return function(uint16_t{});
    case 2: return function(uint32_t{});
    default: return function(uint64_t{});
  }
}

// A legal vector instruction, bound to its registers. The overlap rules make it safe to work in
// place, in element order.
struct VectorOp {
  Hart& hart;
  const Predecoded& d;
  uint8_t* vd;
  const uint8_t* vs2;
  const uint8_t* vs1;   // or the scalar operand
  size_t vs1_indices;   // an index mask: all ones for a vector, zero for a scalar
  const uint8_t* mask;  // v0, or null if vm is set
  uint64_t scalar;      // x[rs1], the immediate, or f[rs1] unboxed
  size_t vl;
  int sew;  // log2 of the element's bytes

  [[nodiscard]] isa::Stem stem() const { return d.row->stem; }

  // Calls body(i) for each active element, and returns how many there were.
  template <class Body>
  size_t for_active(Body body) const {
    const uint8_t* const v0 = mask;
    size_t count = 0;
    for (size_t i = 0, end = vl; i < end; ++i) {
      if (v0 && !element<bool>(v0, i)) continue;
      body(i);
      ++count;
    }
    return count;
  }

  // vd[i] = function(i), for the active elements.
  template <class D, class Function>
  size_t generate(Function function) const {
    return for_active([&, to = vd](size_t i) { set_element<D>(to, i, D(function(i))); });
  }

  // vd[i] = function(vs2[i]), function(vs2[i], vs1[i]) or function(vs2[i], vs1[i], vd[i]).
  template <class D, class A = D, class B = A, class Function>
  size_t map(Function function) const {
    return generate<D>([&, vd = vd, vs2 = vs2, vs1 = vs1, indices = vs1_indices](size_t i) {
      const A a = element<A>(vs2, i);
      if constexpr (std::is_invocable_v<Function, A>) {
        return function(a);
      } else if constexpr (std::is_invocable_v<Function, A, B>) {
        return function(a, element<B>(vs1, i & indices));
      } else {
        return function(a, element<B>(vs1, i & indices), element<D>(vd, i));
      }
    });
  }

  // vd[i] = function(vs2[i], vs1[i], v0[i]), where v0 is an operand and masks nothing.
  template <class D, class T, class Function>
  void map_with_v0(Function function) const {
    for (size_t i = 0; i < vl; ++i) {
      const bool bit = mask && element<bool>(mask, i);
      set_element<D>(vd, i, D(function(element<T>(vs2, i), element<T>(vs1, i & vs1_indices), bit)));
    }
  }

  // vd[0] = function(... function(vs1[0], vs2[0]) ...), over the active elements.
  template <class D, class A = D, class Function>
  size_t reduce(Function function) const {
    D total = element<D>(vs1, 0);
    const size_t count =
        for_active([&](size_t i) { total = D(function(total, element<A>(vs2, i))); });
    if (vl > 0) set_element<D>(vd, 0, total);
    return count;
  }
};

void execute_vector_access(const VectorOp& op);
void execute_vector_fp(const VectorOp& op, fp::Env& env);
void execute_vector_integer(const VectorOp& op);
// Moves, mask operations and permutations, of any type. False if the instruction is none of them.
bool execute_vector_permutation(const VectorOp& op);

}  // namespace weft::iss
