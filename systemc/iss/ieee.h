// IEEE 754 arithmetic as RISC-V defines it, on the bits of an FP32 (uint32_t) or FP64 (uint64_t).
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <type_traits>

#include "systemc/iss/integer.h"

namespace weft::iss::fp {

// The first five as in frm.
enum class Rounding : uint8_t { NearestEven, TowardZero, Down, Up, NearestAway, Odd };

enum Flag : uint8_t { Inexact = 1, Underflow = 2, Overflow = 4, DivideByZero = 8, Invalid = 16 };

struct Env {
  Rounding rounding = Rounding::NearestEven;
  unsigned flags = 0;  // accrued
};

template <class T>
using Host = std::conditional_t<sizeof(T) == 4, float, double>;
template <class T>
using Other = std::conditional_t<sizeof(T) == 4, uint64_t, uint32_t>;

template <class T>
inline constexpr int fraction_bits = std::numeric_limits<Host<T>>::digits - 1;
template <class T>
inline constexpr int bias = std::numeric_limits<Host<T>>::max_exponent - 1;
template <class T>
inline constexpr T sign_bit = T{1} << (bits_of<T> - 1);
template <class T>
inline constexpr T hidden_bit = T{1} << fraction_bits<T>;
template <class T>
inline constexpr T infinity = sign_bit<T> - hidden_bit<T>;
template <class T>
inline constexpr T canonical_nan = infinity<T> | hidden_bit<T> / 2;

template <class T>
constexpr T magnitude(T a) {
  return a & ~sign_bit<T>;
}
template <class T>
constexpr T negate(T a) {
  return a ^ sign_bit<T>;
}
template <class T>
constexpr T with_sign_of(T a, T b) {
  return magnitude(a) | (b & sign_bit<T>);
}

// An FP32 in a 64-bit register has ones above it, or else reads as the canonical NaN.
template <class T>
constexpr uint64_t box(T value) {
  return ~uint64_t{T(~value)};
}
template <class T>
constexpr T unbox(uint64_t value) {
  return box(T(value)) == value ? T(value) : canonical_nan<T>;
}

// Every operation, in integer arithmetic.
template <class T>
struct Soft {
  static T add(T a, T b, Env& env);
  static T mul(T a, T b, Env& env);
  static T mul_add(T a, T b, T c, Env& env);
  static T div(T a, T b, Env& env);
  static T sqrt(T a, Env& env);
  static T min(T a, T b, Env& env);
  static T max(T a, T b, Env& env);
  static bool equal(T a, T b, Env& env);
  static bool less(T a, T b, Env& env);
  static bool less_equal(T a, T b, Env& env);
  static T classify(T a);
  static T reciprocal_estimate(T a, Env& env);
  static T reciprocal_sqrt_estimate(T a, Env& env);
  static T from_other_format(Other<T> a, Env& env);
  static T from_integer(Int128 a, Env& env);
  static Int128 to_integer(T a, Int128 least, Int128 most, Env& env);
};

template <class Integer, class T>
Integer to_integer(T a, Env& env) {
  using Limits = std::numeric_limits<Integer>;
  return static_cast<Integer>(Soft<T>::to_integer(a, Limits::min(), Limits::max(), env));
}

// The functions below try the host's FPU first. Rounding to nearest, far from both ends of the
// range, its result is ours and Inexact is the only possible flag. So the result stands if that
// flag has already accrued, or if the operation is provably exact, as it may also be for a zero.

template <class T>
Host<T> host(T a) {
  return std::bit_cast<Host<T>>(a);
}

// Finite, and so large that a rounding error of it cannot underflow.
template <class T>
constexpr bool mid_range(T a) {
  constexpr T least = hidden_bit<T> * (2 * fraction_bits<T> + 4);
  return magnitude(a) - least < infinity<T> - least;
}

template <class T, class Exact>
[[gnu::always_inline]] inline bool stands(T result, const Env& env, Exact exact) {
  if (env.rounding != Rounding::NearestEven) return false;
  if (mid_range(result) && (env.flags & Inexact)) [[likely]]
    return true;
  return (mid_range(result) || magnitude(result) == 0) && exact();
}

// Taking the larger operand from a rounded sum is exact, so it gives the other iff nothing is lost.
template <class F>
bool sum_is_exact(F a, F b) {
  const F sum = a + b;
  return sum - a == b && sum - b == a;
}

template <class T>
[[gnu::always_inline]] inline bool is_product(T product, T a, T b) {
  if (magnitude(product) == 0) return magnitude(a) == 0 || magnitude(b) == 0;
  return mid_range(product) && std::fma(host(a), host(b), -host(product)) == 0;
}

template <class T>
[[gnu::always_inline]] inline T add(T a, T b, Env& env) {
  const T result = std::bit_cast<T>(host(a) + host(b));
  const auto exact = [&] { return sum_is_exact(host(a), host(b)); };
  return stands(result, env, exact) ? result : Soft<T>::add(a, b, env);
}

template <class T>
[[gnu::always_inline]] inline T mul(T a, T b, Env& env) {
  const T result = std::bit_cast<T>(host(a) * host(b));
  const auto exact = [&] { return is_product(result, a, b); };
  return stands(result, env, exact) ? result : Soft<T>::mul(a, b, env);
}

template <class T>
[[gnu::always_inline]] inline T mul_add(T a, T b, T c, Env& env) {
  const T result = std::bit_cast<T>(std::fma(host(a), host(b), host(c)));
  const auto exact = [&] {
    const Host<T> product = host(a) * host(b);
    return is_product(std::bit_cast<T>(product), a, b) && sum_is_exact(product, host(c));
  };
  return stands(result, env, exact) ? result : Soft<T>::mul_add(a, b, c, env);
}

template <class T>
T div(T a, T b, Env& env) {
  const T result = std::bit_cast<T>(host(a) / host(b));
  const auto exact = [&] { return is_product(a, result, b); };
  return stands(result, env, exact) ? result : Soft<T>::div(a, b, env);
}

template <class T>
T sqrt(T a, Env& env) {
  const T result = std::bit_cast<T>(std::sqrt(host(a)));
  const auto exact = [&] { return is_product(a, result, result); };
  return stands(result, env, exact) ? result : Soft<T>::sqrt(a, env);
}

}  // namespace weft::iss::fp
