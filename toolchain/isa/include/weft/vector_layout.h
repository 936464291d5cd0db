// Which registers a vector instruction uses under a vtype, and whether it may.
#pragma once

#include <cstdint>
#include <optional>

#include "weft/isa.h"

namespace weft::isa {

struct Vtype {
  static constexpr uint64_t illegal = 1ULL << 63;

  uint64_t bits = illegal;

  // What vset* makes of a request.
  static constexpr Vtype from(uint64_t request) {
    const Vtype vtype{request};
    const bool valid = request < 0x100 && vtype.sew() <= 3 && vtype.sew() <= vtype.lmul() + 3;
    return valid ? vtype : Vtype{};
  }

  [[nodiscard]] constexpr bool vill() const { return bits == illegal; }
  [[nodiscard]] constexpr int sew() const { return static_cast<int>(bits >> 3 & 7); }  // log2 bytes
  [[nodiscard]] constexpr int lmul() const { return static_cast<int>((bits & 7) ^ 4) - 4; }  // log2
  [[nodiscard]] constexpr unsigned vlmax(unsigned vlen) const {
    return vill() ? 0 : vlen >> (3 + sew() - lmul());
  }
};

// The registers of one operand. It has none if the instruction lacks that operand.
struct Group {
  static constexpr int mask_eew = -3;

  unsigned first = 0;
  unsigned registers = 0;  // of all fields
  int eew = 0;             // log2 of an element's bytes
  int emul = 0;            // log2

  [[nodiscard]] bool overlaps(const Group& other) const {
    return registers && other.registers && first < other.first + other.registers &&
           other.first < first + registers;
  }
};

struct VectorLayout {
  Group vd;  // for a store, its data
  Group vs2, vs1;
  Group v0;             // as a mask, carry or selector
  unsigned fields = 1;  // of a segment
};

// Nothing if the instruction is illegal under this vtype. Reading one register at two widths is
// reserved by the specification, but allowed here.
std::optional<VectorLayout> vector_layout(const Decoded& decoded, Vtype vtype);

}  // namespace weft::isa
