// Integer types by width, and the arithmetic that scalar and vector instructions share.
#pragma once

#include <cstdint>
#include <cstring>
#include <limits>
#include <tuple>

namespace weft::iss {

using Int128 = __int128;
using Uint128 = unsigned __int128;

template <class T>
inline constexpr int bits_of = 8 * sizeof(T);

template <size_t Bytes>
using UnsignedOf = std::tuple_element_t<__builtin_ctz(Bytes),
                                        std::tuple<uint8_t, uint16_t, uint32_t, uint64_t, Uint128>>;

template <size_t Bytes>
using SignedOf = std::tuple_element_t<__builtin_ctz(Bytes),
                                      std::tuple<int8_t, int16_t, int32_t, int64_t, Int128>>;

template <class T>
constexpr auto as_signed(T value) {
  return static_cast<SignedOf<sizeof(T)>>(value);
}

template <class T>
constexpr uint64_t sign_extend(T value) {
  return static_cast<uint64_t>(int64_t{as_signed(value)});
}

template <class T>
T load_bytes(const uint8_t* from) {
  T value;
  std::memcpy(&value, from, sizeof value);
  return value;
}

template <class T>
void store_bytes(uint8_t* to, T value) {
  std::memcpy(to, &value, sizeof value);
}

// The operands' types say which of them are signed.
template <class A, class B>
constexpr auto multiply_high(A a, B b) {
  using Wide = UnsignedOf<sizeof(A) < 8 ? 8 : 16>;
  return static_cast<UnsignedOf<sizeof(A)>>(Wide(a) * Wide(b) >> bits_of<A>);
}

template <class T>
constexpr bool division_overflows(T a, T b) {
  return std::numeric_limits<T>::is_signed && a == std::numeric_limits<T>::min() && b == T(-1);
}

template <class T>
constexpr T quotient(T a, T b) {
  if (b == 0) return T(-1);
  return division_overflows(a, b) ? a : T(a / b);
}

template <class T>
constexpr T remainder(T a, T b) {
  if (b == 0) return a;
  return division_overflows(a, b) ? T(0) : T(a % b);
}

}  // namespace weft::iss
