#include "testbench/fp/stimulus.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace weft::fp {
namespace {

double value_of(Format format, uint64_t bits) {
  if (format.bits() == 64) return std::bit_cast<double>(bits);
  return std::bit_cast<float>(static_cast<uint32_t>(bits));
}

}  // namespace

int Stimulus::pick(std::initializer_list<int> choices) {
  return choices.begin()[bits() % choices.size()];
}

// Long runs of equal bits make ties, long carries and exact results.
uint64_t Stimulus::pattern(int width) {
  uint64_t x = 0;
  switch (between(0, 5)) {
    case 0: x = between(0, 2); break;
    case 1: x = bits() << between(0, width - 1); break;
    case 2: x = bits() & low_ones(between(1, width)); break;
    case 3:
      for (int n = between(1, 4); n > 0; --n) x ^= low_ones(between(0, width));
      break;
    case 4:
      for (int n = between(1, 3); n > 0; --n) x ^= 1ULL << between(0, width - 1);
      break;
    default: x = bits();
  }
  return (one_in(3) ? ~x : x) & low_ones(width);
}

uint64_t Stimulus::number(Format format, int field) {
  const uint64_t sign = bits() & format.sign_bit();
  const uint64_t exponent = std::clamp(field, 0, format.top_field());
  return sign | exponent << format.fraction_bits | pattern(format.fraction_bits);
}

uint64_t Stimulus::number(Format format) {
  const int top = format.top_field();
  if (one_in(16)) return number(format, pick({0, top})) & ~low_ones(format.fraction_bits);
  return number(format, pick({0, 0, 1, between(0, 60), between(top - 3, top), top - 1,
                              format.bias() + between(-2, 2), format.bias() + between(-60, 60),
                              between(0, top), between(0, top)}));
}

// `value`, give or take a few units in the last place.
uint64_t Stimulus::near(Format format, double value) {
  const uint64_t x = format.bits() == 64 ? std::bit_cast<uint64_t>(value)
                                         : std::bit_cast<uint32_t>(static_cast<float>(value));
  return (x + pick({0, 0, 0, 1, -1, between(-4, 4)})) & low_ones(format.bits());
}

Control Stimulus::control(Op op) {
  Control control{.op = op,
                  .is_double = one_in(2),
                  .rounding = static_cast<Rounding>(between(0, 4)),
                  .negate = static_cast<unsigned>(between(0, 7)),
                  .widen = static_cast<unsigned>(pick({0, between(0, 7)})),
                  .int_size = static_cast<unsigned>(between(1, 3)),
                  .int_signed = one_in(2)};
  if (op == Op::ToFp && one_in(6)) control.rounding = Rounding::Odd;
  return control;
}

// Moves operands so that they cancel, overlap, or give a result close to a telling number.
void Stimulus::aim(const Control& control, Operands& operands) {
  const Format format = control.format();
  const auto format_of = [&](int i) { return control.operand_format(i); };
  const auto value = [&](int i) { return value_of(format_of(i), operands[i]); };
  const auto put = [&](int i, double x) { operands[i] = near(format_of(i), x); };
  const double target = value_of(format, number(format));
  const double sign = pick({-1, 1});
  const int precision = format.fraction_bits + 1;

  switch (control.op) {
    case Op::Add:
      if (one_in(2)) {
        put(1, sign * (pick({0, 1}) * target - value(0)));
      } else {
        operands[1] = number(format, format.field(operands[0]) + between(-precision - 4, 4));
      }
      break;
    case Op::Mul: put(1, target / value(0)); break;
    case Op::MulAdd: {
      if (one_in(2)) put(1, target / value(0));
      const double product = value(0) * value(1);
      if (one_in(2)) {
        put(2, sign * (pick({0, 0, 1}) * target - product));
      } else if (std::isfinite(product) && product != 0) {
        const int exponent = std::ilogb(product) + between(-2 * precision - 6, precision + 6);
        operands[2] = number(format_of(2), exponent + format_of(2).bias());
      }
      break;
    }
    case Op::Div: put(0, target * value(1)); break;
    case Op::Sqrt: {
      const double root = value_of(format, number(format, format.bias() + between(-70, 60)));
      put(0, root * root);
      break;
    }
    case Op::ToFp:
      if (!control.is_double) operands[0] = near(fp64, target) ^ pattern(pick({29, 30, 52}));
      break;
    case Op::ToInt:
      if (one_in(2)) {
        operands[0] = number(format, format.bias() + between(-4, control.int_bits() + 1));
      } else {
        put(0, sign * std::ldexp(pick({0, 1, 2}), control.int_bits() - 1) + between(-6, 6) / 4.0);
      }
      break;
    case Op::FromInt: break;
    default: put(1, sign * value(0));
  }
}

Operands Stimulus::operands(const Control& control) {
  Operands operands;
  for (int i = 0; i < 3; ++i) operands[i] = number(control.operand_format(i));
  if (!one_in(3)) aim(control, operands);
  for (int i = 0; i < 3; ++i) {
    int width = control.operand_format(i).bits();
    if (control.op == Op::FromInt) {
      width = control.int_bits();
      operands[i] = pattern(width);
    }
    operands[i] |= bits() & ~low_ones(width);
  }
  return operands;
}

}  // namespace weft::fp
