#include "systemc/iss/ieee.h"

#include <algorithm>
#include <utility>

namespace weft::iss::fp {
namespace {

template <class T>
bool is_negative(T a) {
  return a & sign_bit<T>;
}
template <class T>
bool is_zero(T a) {
  return magnitude(a) == 0;
}
template <class T>
bool is_infinite(T a) {
  return magnitude(a) == infinity<T>;
}
template <class T>
bool is_nan(T a) {
  return magnitude(a) > infinity<T>;
}
template <class T>
bool is_signaling(T a) {
  return is_nan(a) && magnitude(a) < canonical_nan<T>;
}

// Whether any operand is a NaN. A signaling one is invalid.
template <class... T>
bool any_nan(Env& env, T... operands) {
  if (!(is_nan(operands) || ...)) return false;
  if ((is_signaling(operands) || ...)) env.flags |= Invalid;
  return true;
}

template <class T>
T raising(unsigned flags, Env& env, T result) {
  env.flags |= flags;
  return result;
}

template <class T>
T invalid(Env& env) {
  return raising(Invalid, env, canonical_nan<T>);
}

// significand * 2^exponent, with a significand below 2^127. Where bits were lost, its lowest bit is
// set, and lies well below the place at which it will be rounded.
struct Real {
  bool negative;
  int exponent;
  Uint128 significand;

  [[nodiscard]] int width() const {
    const auto high = static_cast<uint64_t>(significand >> 64);
    return high ? 128 - std::countl_zero(high) : 64 - std::countl_zero(uint64_t(significand));
  }
  // The place of the leading one.
  [[nodiscard]] int top() const { return exponent + width() - 1; }

  [[nodiscard]] Real with_width(int bits) const {
    const int shift = bits - width();
    return {negative, exponent - shift, significand << shift};
  }
};

template <class T>
Real unpack(T a) {
  const int field = static_cast<int>(magnitude(a) >> fraction_bits<T>);
  const T significand = (a & (hidden_bit<T> - 1)) | (field ? hidden_bit<T> : 0);
  return {is_negative(a), std::max(field, 1) - bias<T> - fraction_bits<T>, significand};
}

struct Rounded {
  Uint128 units;
  bool inexact;
};

// The magnitude as a multiple of 2^place.
Rounded round_at(const Real& x, int place, Rounding rounding) {
  const int shift = place - x.exponent;
  if (shift <= 0) return {x.significand << -shift, false};
  const Uint128 half = Uint128{1} << std::min(shift - 1, 127);
  const Uint128 units = shift < 128 ? x.significand >> shift : 0;
  const Uint128 rest = x.significand & (2 * half - 1);
  if (rest == 0) return {units, false};
  bool up = false;
  switch (rounding) {
    case Rounding::NearestEven: up = rest > half || (rest == half && (units & 1)); break;
    case Rounding::TowardZero: break;
    case Rounding::Down: up = x.negative; break;
    case Rounding::Up: up = !x.negative; break;
    case Rounding::NearestAway: up = rest >= half; break;
    case Rounding::Odd: up = !(units & 1); break;
  }
  return {units + up, true};
}

template <class T>
T overflowed(bool negative, Env& env) {
  const Rounding away = negative ? Rounding::Down : Rounding::Up;
  const bool infinite = env.rounding == Rounding::NearestEven ||
                        env.rounding == Rounding::NearestAway || env.rounding == away;
  return raising<T>(Overflow | Inexact, env,
                    (negative ? sign_bit<T> : 0) | (infinity<T> - !infinite));
}

template <class T>
T pack(const Real& x, Env& env) {
  const T sign = x.negative ? sign_bit<T> : 0;
  if (x.significand == 0) return sign;
  constexpr int least_normal = 1 - bias<T>;
  const int top = x.top();
  if (top > bias<T>) return overflowed<T>(x.negative, env);

  const int exponent = std::max(top, least_normal);
  const Rounded rounded = round_at(x, exponent - fraction_bits<T>, env.rounding);
  if (rounded.inexact) {
    env.flags |= Inexact;
    // Tininess is judged after rounding as if the exponent had no limit.
    if (top < least_normal) {
      const bool carries =
          round_at(x, top - fraction_bits<T>, env.rounding).units >= 2 * hidden_bit<T>;
      if (top + carries < least_normal) env.flags |= Underflow;
    }
  }
  // The hidden bit, and a carry out of it, add to the exponent field.
  const T result = T(exponent - least_normal) * hidden_bit<T> + T(rounded.units);
  return result >= infinity<T> ? overflowed<T>(x.negative, env) : sign | result;
}

Real product(const Real& a, const Real& b) {
  return {a.negative != b.negative, a.exponent + b.exponent, a.significand * b.significand};
}

Real sum(Real a, Real b, Rounding rounding) {
  const Real cancelled{rounding == Rounding::Down, 0, 0};
  if (a.significand == 0 && b.significand == 0) return a.negative == b.negative ? a : cancelled;
  if (a.significand == 0) return b;
  if (b.significand == 0) return a;

  a = a.with_width(126);
  b = b.with_width(126);
  if (std::pair(a.exponent, a.significand) < std::pair(b.exponent, b.significand)) std::swap(a, b);
  const Uint128 aligned = round_at(b, a.exponent, Rounding::Odd).units;
  a.significand = a.negative == b.negative ? a.significand + aligned : a.significand - aligned;
  return a.significand == 0 ? cancelled : a;
}

// Rounded down, for 2^100 < a < 2^126.
Uint128 integer_sqrt(Uint128 a) {
  Uint128 root = static_cast<uint64_t>(std::sqrt(static_cast<double>(a)));
  root = (root + a / root) / 2;  // a Newton step never lands below the root
  while (root * root > a) --root;
  return root;
}

// Orders numbers as unsigned integers do, with -0 below +0.
template <class T>
T order(T a) {
  return is_negative(a) ? ~a : negate(a);
}

template <class T>
T pick(T a, T b, bool prefer_a, Env& env) {
  if (!any_nan(env, a, b)) return prefer_a ? a : b;
  if (!is_nan(a)) return a;
  return is_nan(b) ? canonical_nan<T> : b;
}

// The estimates' tables hold the function at the middle of each interval of [1, 2) or [1, 4),
// doubled and rounded to seven fraction bits.
template <class T>
T estimate_fraction(double doubled) {
  return T(std::lround(128 * doubled) - 128) << (fraction_bits<T> - 7);
}

// The middle of the interval that the leading `bits` fraction bits select.
double interval_middle(const Real& x, int bits) {
  const Uint128 leading = x.with_width(64).significand >> (63 - bits);
  return std::ldexp(static_cast<double>(leading) + 0.5, -bits);
}

}  // namespace

template <class T>
T Soft<T>::add(T a, T b, Env& env) {
  if (any_nan(env, a, b)) return canonical_nan<T>;
  if (is_infinite(a)) return b == negate(a) ? invalid<T>(env) : a;
  if (is_infinite(b)) return b;
  return pack<T>(sum(unpack(a), unpack(b), env.rounding), env);
}

template <class T>
T Soft<T>::mul(T a, T b, Env& env) {
  if (any_nan(env, a, b)) return canonical_nan<T>;
  if (is_infinite(a) || is_infinite(b)) {
    return is_zero(a) || is_zero(b) ? invalid<T>(env) : with_sign_of<T>(infinity<T>, a ^ b);
  }
  return pack<T>(product(unpack(a), unpack(b)), env);
}

template <class T>
T Soft<T>::mul_add(T a, T b, T c, Env& env) {
  // Infinity times zero is invalid even where the addend is a quiet NaN.
  if (is_infinite(a) || is_infinite(b)) return add(mul(a, b, env), c, env);
  if (any_nan(env, a, b, c)) return canonical_nan<T>;
  if (is_infinite(c)) return c;
  return pack<T>(sum(product(unpack(a), unpack(b)), unpack(c), env.rounding), env);
}

template <class T>
T Soft<T>::div(T a, T b, Env& env) {
  if (any_nan(env, a, b)) return canonical_nan<T>;
  const T zero = (a ^ b) & sign_bit<T>;
  if (is_infinite(a)) return is_infinite(b) ? invalid<T>(env) : zero | infinity<T>;
  if (is_zero(b)) {
    return is_zero(a) ? invalid<T>(env) : raising<T>(DivideByZero, env, zero | infinity<T>);
  }
  if (is_infinite(b) || is_zero(a)) return zero;
  const Real x = unpack(a).with_width(126);
  const Real y = unpack(b).with_width(64);
  const Uint128 quotient = x.significand / y.significand;
  const bool lost = quotient * y.significand != x.significand;
  return pack<T>({zero != 0, x.exponent - y.exponent, quotient | lost}, env);
}

template <class T>
T Soft<T>::sqrt(T a, Env& env) {
  if (any_nan(env, a)) return canonical_nan<T>;
  if (is_zero(a) || a == infinity<T>) return a;
  if (is_negative(a)) return invalid<T>(env);
  Real x = unpack(a).with_width(124);
  if (x.exponent & 1) x = x.with_width(125);
  const Uint128 root = integer_sqrt(x.significand);
  return pack<T>({false, x.exponent / 2, root | (root * root != x.significand)}, env);
}

template <class T>
T Soft<T>::min(T a, T b, Env& env) {
  return pick(a, b, order(a) < order(b), env);
}

template <class T>
T Soft<T>::max(T a, T b, Env& env) {
  return pick(a, b, order(a) > order(b), env);
}

template <class T>
bool Soft<T>::equal(T a, T b, Env& env) {
  return !any_nan(env, a, b) && host(a) == host(b);
}

template <class T>
bool Soft<T>::less(T a, T b, Env& env) {
  return is_nan(a) || is_nan(b) ? raising(Invalid, env, false) : host(a) < host(b);
}

template <class T>
bool Soft<T>::less_equal(T a, T b, Env& env) {
  return less(a, b, env) || equal(a, b, env);
}

template <class T>
T Soft<T>::classify(T a) {
  if (is_nan(a)) return is_signaling(a) ? 1 << 8 : 1 << 9;
  const int size = !is_zero(a) + (magnitude(a) >= hidden_bit<T>)+is_infinite(a);
  return T{1} << (is_negative(a) ? 3 - size : 4 + size);
}

template <class T>
T Soft<T>::reciprocal_estimate(T a, Env& env) {
  if (any_nan(env, a)) return canonical_nan<T>;
  const T zero = a & sign_bit<T>;
  if (is_infinite(a)) return zero;
  if (is_zero(a)) return raising<T>(DivideByZero, env, zero | infinity<T>);
  const Real x = unpack(a);
  const T significand = hidden_bit<T> | estimate_fraction<T>(2 / interval_middle(x, 7));
  return pack<T>({x.negative, -x.top() - 1 - fraction_bits<T>, significand}, env);
}

template <class T>
T Soft<T>::reciprocal_sqrt_estimate(T a, Env& env) {
  if (any_nan(env, a)) return canonical_nan<T>;
  if (is_zero(a)) return raising<T>(DivideByZero, env, a | infinity<T>);
  if (is_negative(a)) return invalid<T>(env);
  if (is_infinite(a)) return 0;
  const Real x = unpack(a);
  const double middle = std::ldexp(interval_middle(x, 6), x.top() & 1);
  return T(bias<T> - 1 - (x.top() >> 1)) * hidden_bit<T> |
         estimate_fraction<T>(2 / std::sqrt(middle));
}

template <class T>
T Soft<T>::from_other_format(Other<T> a, Env& env) {
  if (any_nan(env, a)) return canonical_nan<T>;
  if (is_infinite(a)) return is_negative(a) ? negate(infinity<T>) : infinity<T>;
  return pack<T>(unpack(a), env);
}

template <class T>
T Soft<T>::from_integer(Int128 a, Env& env) {
  return pack<T>({a < 0, 0, static_cast<Uint128>(a < 0 ? -a : a)}, env);
}

template <class T>
Int128 Soft<T>::to_integer(T a, Int128 least, Int128 most, Env& env) {
  const Real x = unpack(a);
  if (x.top() <= 64) {  // so neither an infinity nor a NaN
    const Rounded rounded = round_at(x, 0, env.rounding);
    const Int128 value = x.negative ? -Int128(rounded.units) : Int128(rounded.units);
    if (value >= least && value <= most) return raising(rounded.inexact ? Inexact : 0, env, value);
  }
  return raising(Invalid, env, x.negative && !is_nan(a) ? least : most);
}

template struct Soft<uint32_t>;
template struct Soft<uint64_t>;

}  // namespace weft::iss::fp
