#include "toolchain/random/combination.h"

#include <fmt/core.h>

namespace weft::random {
namespace {

constexpr size_t vtypes = 32;  // the values of vsew and vlmul together

}  // namespace

Combination Combination::of(const isa::Decoded& decoded, isa::Vtype vtype) {
  return {decoded.row, vtype, is::maskable(*decoded.row) && !(decoded.insn & unmasked_bit)};
}

const std::vector<Combination>& Combination::all() {
  static const auto combinations = [] {
    std::vector<Combination> legal;
    for (size_t bits = 0; bits < vtypes; ++bits) {
      const auto vtype = isa::Vtype::from(bits);
      for (const Row& row : isa::instructions()) {
        if (vtype.vill() || !row.is_vector() || !Combination{&row, vtype, false}.layout()) continue;
        legal.push_back({&row, vtype, false});
        if (is::maskable(row)) legal.push_back({&row, vtype, true});
      }
    }
    return legal;
  }();
  return combinations;
}

size_t Combination::index_limit() { return isa::instructions().size() * vtypes * 2; }

size_t Combination::index() const {
  return ((row - isa::instructions().data()) * vtypes + vtype.bits % vtypes) * 2 + masked;
}

std::string Combination::name() const {
  return fmt::format("{} e{} m{}{}{}", row->mnemonic, 8 << vtype.sew(), vtype.lmul() < 0 ? "f" : "",
                     1 << std::abs(vtype.lmul()), masked ? " masked" : "");
}

std::optional<isa::VectorLayout> Combination::layout() const {
  const uint32_t insn = row->match | (is::maskable(*row) && !masked ? unmasked_bit : 0);
  return isa::vector_layout(
      {.row = row, .insn = insn, .op = row->op, .rd = 8, .rs1 = 16, .rs2 = 24, .rs3 = 8}, vtype);
}

}  // namespace weft::random
