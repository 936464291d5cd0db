#include "encoding.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "expression.h"

namespace weft::as {
namespace {

using isa::Kind;
using isa::Op;

// A hint has the form of a compressed instruction, but is set aside for other uses.
bool is_hint(const isa::Decoded& d) {
  const bool changes_nothing =
      d.imm == 0 && d.rd == d.rs1 && d.rd != 0 &&
      (d.op == Op::Addi || d.op == Op::Slli || d.op == Op::Srli || d.op == Op::Srai);
  const isa::Operand* result = d.row->operand(isa::RoleRd);
  return changes_nothing || (result && result->kind == Kind::X && d.rd == 0);
}

const std::vector<const isa::Instruction*>& compressed_rows(Op op) {
  static const auto table = [] {
    std::vector<std::vector<const isa::Instruction*>> rows(isa::instructions().size() + 1);
    for (const isa::Instruction& row : isa::instructions()) {
      if (isa::length_of(row.match) == 2) rows[static_cast<size_t>(row.op)].push_back(&row);
    }
    return rows;
  }();
  return table[static_cast<size_t>(op)];
}

std::optional<uint16_t> compress_exactly(const isa::Decoded& d) {
  for (const isa::Instruction* row : compressed_rows(d.op)) {
    const auto takes = [&](const isa::Operand* operand) {
      const bool both = operand->roles == (isa::RoleRd | isa::RoleRs1);
      return (!both || d.rd == d.rs1) && fits(*operand, isa::value_of(*operand, d));
    };
    if (!std::ranges::all_of(row->operands(), takes)) continue;
    const isa::Decoded back = isa::decode(isa::encode(*row, d));
    if (back.op == d.op && back.rd == d.rd && back.rs1 == d.rs1 && back.rs2 == d.rs2 &&
        back.imm == d.imm && !is_hint(back)) {
      return back.insn;
    }
  }
  return std::nullopt;
}

bool fits_signed(int64_t value, int bits) { return value == value << (64 - bits) >> (64 - bits); }

// A 32-bit number takes lui and addi. A longer one is a shorter one, shifted, plus 12 bits.
std::vector<Step> plain_steps(int64_t value) {
  const auto low = static_cast<int32_t>(value << 52 >> 52);
  int64_t rest = wrapped_sum(value, -low);
  std::vector<Step> steps;
  if (fits_signed(value, 32)) {
    if (rest != 0) steps.push_back({Op::Lui, static_cast<int32_t>(rest) >> 12});
    if (low != 0 || rest == 0) steps.push_back({fits_signed(rest, 32) ? Op::Addi : Op::Addiw, low});
    return steps;
  }
  int shift = fits_signed(rest, 32) ? 0 : std::countr_zero(static_cast<uint64_t>(rest));
  rest >>= shift;
  if (shift > 12 && !fits_signed(rest, 12) && fits_signed(rest << 12, 32)) {
    shift -= 12;
    rest <<= 12;
  }
  steps = plain_steps(rest);
  if (shift != 0) steps.push_back({Op::Slli, shift});
  if (low != 0) steps.push_back({Op::Addi, low});
  return steps;
}

}  // namespace

bool fits(const isa::Operand& operand, int64_t value) {
  const uint64_t field =
      value - uint64_t{operand.bias} + (operand.is_signed ? 1U << (operand.bits - 1) : 0);
  return field >> operand.bits == 0 && (field & ((1U << operand.low_zeros) - 1)) == 0 &&
         (!operand.nonzero || value != 0);
}

uint32_t encode(const isa::Instruction& row, const isa::Operand& operand, int64_t value, Text text,
                const std::string& remedy) {
  // The source has an upper immediate as 20 bits without a sign.
  const bool upper = operand.kind == Kind::Upper;
  const int64_t field = upper ? value << 44 >> 44 : value;
  if (fits(operand, field) && (!upper || value >> 20 == 0)) {
    return operand.encode(static_cast<int32_t>(field));
  }
  if (operand.kind <= Kind::V) {
    fail(text, "'{}' cannot take {} here, only {}", row.mnemonic, text,
         operand.bias == 8 ? "a register from number 8 to 15"
         : operand.bias    ? "sp"
                           : "a register other than zero");
  }
  const int step = 1 << operand.low_zeros;
  const int span = 1 << (operand.bits - operand.is_signed);
  std::string range = fmt::format("{} to {}", operand.is_signed ? -span : 0, span - step);
  if (upper) range = operand.bits == 20 ? "0 to 0xfffff" : "0 to 0x1f or 0xfffe0 to 0xfffff";
  if (step > 1) range += fmt::format(", in steps of {}", step);
  if (operand.nonzero) range += ", but not 0";
  const bool offset = operand.kind == Kind::Target || row.syntax.ends_with("%(%)");
  throw Mistake{text,
                fmt::format("{} does not fit the {} of '{}' ({})", value,
                            offset ? "offset" : "immediate", row.mnemonic, range),
                remedy};
}

std::optional<uint16_t> compress(const isa::Instruction& row, uint32_t word) {
  if (compressed_rows(row.op).empty()) return std::nullopt;
  isa::Decoded d = isa::decode(word);
  if (const auto same = compress_exactly(d)) return same;
  switch (d.op) {
    case Op::Addi:  // a move
      if (d.imm != 0) return std::nullopt;
      d.op = Op::Add;
      [[fallthrough]];
    case Op::Add:
    case Op::Addw:
    case Op::And:
    case Op::Or:
    case Op::Xor:
    case Op::Beq:
    case Op::Bne: std::swap(d.rs1, d.rs2); return compress_exactly(d);
    case Op::Addiw:
      d.op = Op::Addi;
      return d.rs1 == 0 && d.rd != 0 ? compress_exactly(d) : std::nullopt;
    default: return std::nullopt;
  }
}

// The same steps as LLVM takes: the plain way, unless a shift or a sum at the end saves one.
std::vector<Step> steps_for(int64_t value) {
  const auto bits = static_cast<uint64_t>(value);
  std::vector<Step> best = plain_steps(value);
  const auto consider = [&](uint64_t start, Step last, bool even_if_longer = false) {
    std::vector<Step> steps = plain_steps(static_cast<int64_t>(start));
    steps.push_back(last);
    if (steps.size() < best.size() || even_if_longer) best = steps;
  };
  if (best.size() >= 2 && (value & 0xfff) != 0 && (value & 1) == 0) {
    const int zeros = std::countr_zero(bits);
    consider(value >> zeros, {Op::Slli, zeros}, fits_signed(value >> zeros, 6));
  }
  if (best.size() > 2 && (value & 0xfff) != 0 && (value & 0x1800) == 0x1000) {
    const auto low = static_cast<int32_t>((value & 0xfff) - 0x800);
    consider(bits - low, {Op::Addi, low});
  }
  if (best.size() > 2 && value > 0) {
    const int zeros = std::countl_zero(bits);
    consider(~(~bits << zeros), {Op::Srli, zeros});
    consider(bits << zeros, {Op::Srli, zeros});
  }
  if (best.size() > 3 && value < 0 && value != -1) {
    const std::vector<Step> direct = std::exchange(best, std::vector<Step>(best.size() - 1));
    const int zeros = std::countl_one(bits);
    consider(~(bits << zeros), {Op::Srli, zeros});
    consider(~bits << zeros, {Op::Srli, zeros});
    best.push_back({Op::Xori, -1});
    if (best.size() == direct.size()) best = direct;
  }
  return best;
}

}  // namespace weft::as
