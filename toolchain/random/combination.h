// The combinations of a vector instruction, SEW, LMUL and masking.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "toolchain/random/classes.h"
#include "weft/vector_layout.h"

namespace weft::random {

struct Combination {
  const Row* row;
  isa::Vtype vtype;  // whose policy bits do not count
  bool masked;       // false for an instruction that has no choice

  static Combination of(const isa::Decoded& decoded, isa::Vtype vtype);

  // Those that are legal with some choice of registers, ordered by vtype.
  static const std::vector<Combination>& all();

  static size_t index_limit();
  [[nodiscard]] size_t index() const;
  [[nodiscard]] std::string name() const;  // "vadd.vv e8 mf2 masked"

  // With each operand in eight registers of its own. Nothing if the combination is illegal.
  [[nodiscard]] std::optional<isa::VectorLayout> layout() const;
};

inline constexpr uint32_t unmasked_bit = 1U << 25;

}  // namespace weft::random
