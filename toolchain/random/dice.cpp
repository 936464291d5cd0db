#include "toolchain/random/dice.h"

namespace weft::random {

uint64_t Dice::integer(int width) {
  uint64_t value = bits();
  switch (below(8)) {
    case 0: value = between(-2, 2); break;
    case 1: value = below(70); break;  // a shift, or an index
    case 2: value = (1ULL << (width - 1)) - below(2); break;
    case 3: value = (1ULL << value % width) - below(2); break;
    case 4: value = static_cast<int64_t>(value) >> below(64); break;
    default: break;
  }
  return value & ~0ULL >> (64 - width);
}

uint64_t Dice::floating(int width) {
  const int fraction_bits = width == 32 ? 23 : 52;
  const int64_t bias = width == 32 ? 127 : 1023;
  const uint64_t ones = (1ULL << fraction_bits) - 1;

  uint64_t fraction = bits();
  switch (below(8)) {
    case 0: fraction = 0; break;
    case 1: fraction = ones - below(2); break;
    case 2: fraction <<= below(fraction_bits); break;  // exact results and ties
    case 3: fraction <<= fraction_bits - 3; break;
    case 4: fraction = (fraction & ones) >> below(fraction_bits); break;
    default: break;
  }

  int64_t exponent = bias + between(-3, 3);
  switch (below(16)) {
    case 0: exponent = 0; break;
    case 1: exponent = 2 * bias + 1 - one_of({0, 0, 0, 1, 1, 2, 3}); break;
    case 2: exponent = between(0, 3); break;
    case 3: exponent = below(2 * bias + 1); break;
    case 4: exponent = bias + one_of({14, 15, 16, 23, 30, 31, 32, 52, 62, 63, 64}); break;
    case 5: exponent = bias + one_of({-126, -127, 127, -bias / 2, bias / 2}); break;
    case 6: exponent = bias + between(-fraction_bits - 3, fraction_bits + 3); break;
    case 7:
      if (percent(50)) fraction = exponent = 0;
      break;
    default: break;
  }
  return (bits() & 1) << (width - 1) | exponent << fraction_bits | (fraction & ones);
}

}  // namespace weft::random
