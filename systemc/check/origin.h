// The instruction that a difference is blamed on.
#pragma once

#include <cstdint>
#include <string>

#include "weft/iss.h"

namespace weft::check {

struct Origin {
  Origin() = default;
  Origin(const iss::Step& step, uint64_t cycle)
      : pc(step.pc), insn(step.insn), vtype(step.vtype), vl(step.vl), cycle(cycle) {}

  uint64_t pc = 0;
  uint32_t insn = 0;
  uint64_t vtype = 0, vl = 0;
  uint64_t cycle = 0;  // in which it retired

  // "pc 0x80000010, vadd.vv v1, v2, v3 (e8, m1, tu, mu; vl 4)"
  [[nodiscard]] std::string describe() const;

  [[noreturn]] void fail(const std::string& difference) const;
};

// Throws Mismatch for a difference that no instruction accounts for.
[[noreturn]] void fail(const std::string& difference);

// All ones in each byte whose strobe is set.
constexpr uint64_t byte_mask(uint8_t strobe) {
  uint64_t mask = 0;
  for (unsigned i = 0; i < 8; ++i) mask |= (strobe >> i & 1) * (0xffULL << 8 * i);
  return mask;
}

}  // namespace weft::check
