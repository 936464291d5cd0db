#include "layout.h"

#include <elf.h>

#include <algorithm>
#include <utility>

#include "bounds.h"
#include "encoding.h"
#include "expression.h"

namespace weft::as {
namespace {

// A branch that grows can push another out of reach, and so on, a pass for each. After this many
// passes any branch grows that might have to, which keeps the time linear.
constexpr int exact_passes = 16;
constexpr int max_passes = 64;
constexpr int worst_growth = 4;

// A branch compressed, in 32 bits, or as the opposite branch around a jump.
class Branch {
 public:
  explicit Branch(const Piece& piece) : piece_(piece) {}

  [[nodiscard]] uint64_t size_for(std::optional<int64_t> offset) const {
    if (piece_.size <= 4 && offset && fits(*piece_.reach, *offset)) return piece_.size;
    const isa::Operand& wide = *isa::decode(piece_.word).row->operand(isa::RoleImm);
    if (is_jump() || (piece_.size <= 4 && offset && fits(wide, *offset))) return 4;
    return isa::length_of(opposite()) + 4;
  }

  [[nodiscard]] std::string bytes(int64_t offset) const {
    if (piece_.size == 2)
      return little_endian(piece_.first_word | piece_.reach->encode(static_cast<int32_t>(offset)),
                           2);
    if (piece_.size == 4) return little_endian(piece_.word, 4);
    return little_endian(opposite(), piece_.size - 4) +
           little_endian(isa::row_of(isa::Op::Jal).match, 4);
  }

  [[nodiscard]] bool ends_in_jump() const { return piece_.size > 4 || is_jump(); }

 private:
  [[nodiscard]] bool is_jump() const {
    return (piece_.word & 0x7f) == isa::row_of(isa::Op::Jal).match;
  }

  static uint32_t with(isa::Decoded decoded, int64_t offset) {
    decoded.imm = static_cast<int32_t>(offset);
    return isa::encode(decoded);
  }

  [[nodiscard]] uint32_t opposite() const {
    const isa::Decoded inverse = isa::decode(piece_.word ^ 1 << 12);
    const auto small = piece_.compress ? compress(*inverse.row, with(inverse, 6)) : std::nullopt;
    return small ? *small : with(inverse, 8);
  }

  const Piece& piece_;
};

Place place_of(const Unit& unit, uint32_t section, const Piece& piece) {
  const auto index = static_cast<uint32_t>(&piece - unit.sections[section].pieces.data());
  return {section, index, piece.offset};
}

// It may be negative or huge while other sizes are still wrong.
int64_t wanted_size(const Unit& unit, const Piece& piece, Place place, int margin) {
  using enum Piece::Kind;
  if (piece.kind == Branch) {
    std::optional<int64_t> offset = offset_to(unit, piece.value, place, piece.text);
    if (offset) offset = static_cast<int64_t>(static_cast<uint64_t>(*offset) * margin);
    return static_cast<int64_t>(as::Branch(piece).size_for(offset));
  }
  if (piece.kind == Org) {
    const Value value = evaluate(piece.value, unit, piece.text);
    if (value.is_constant()) return wrapped_sum(value.constant, -unit.address(place));
    if (const auto offset = offset_to(unit, piece.value, place, piece.text)) return *offset;
    fail(piece.text, "'{}' is not in this section", piece.text);
  }
  const int64_t value = evaluate_constant(piece.value, unit, piece.text);
  return piece.kind == Fill ? value : std::ssize(leb128(value, piece.kind == Signed, piece.size));
}

void add_up(Section& section) {
  uint64_t total = 0;
  for (Piece& piece : section.pieces) {
    if (piece.kind == Piece::Kind::Align) {
      const uint64_t gap = -(piece.offset + total) % piece.value.constant;
      piece.size = gap <= piece.most ? gap : 0;
    }
    piece.total = total += piece.size;
  }
}

// Returns a piece whose size changed, if any did. One with a mistake shrinks to nothing for good.
const Piece* resize(Unit& unit, Sources& sources, int margin) {
  const Piece* changed = nullptr;
  for (uint32_t section = 0; section < unit.sections.size(); ++section) {
    for (Piece& piece : unit.sections[section].pieces) {
      if (piece.kind == Piece::Kind::Align) continue;
      std::optional<int64_t> wanted;
      sources.attempt(piece.text, [&] {
        wanted = wanted_size(unit, piece, place_of(unit, section, piece), margin);
      });
      if (!wanted) {
        piece.kind = Piece::Kind::Fill;
        piece.value = {};
      }
      const uint64_t size = std::clamp<int64_t>(wanted.value_or(0), 0, max_output_bytes + 1);
      if (std::exchange(piece.size, size) != size) changed = &piece;
    }
  }
  return changed;
}

std::string bytes_of(Unit& unit, const Piece& piece, Place place) {
  using enum Piece::Kind;
  if (piece.kind == Branch) {
    const as::Branch branch(piece);
    if (piece.size > 2) {
      place.offset += piece.size - 4;
      unit.fixups.push_back({.kind = Fixup::Kind::Relocation,
                             .type = branch.ends_in_jump() ? 0U + R_RISCV_JAL : R_RISCV_BRANCH,
                             .value = piece.value,
                             .text = piece.text,
                             .place = place});
    }
    return branch.bytes(piece.size == 2 ? *offset_to(unit, piece.value, place, piece.text) : 0);
  }
  if (piece.kind >= Unsigned) {
    return leb128(evaluate_constant(piece.value, unit, piece.text), piece.kind == Signed,
                  piece.size);
  }
  if (piece.kind != Align && wanted_size(unit, piece, place, 1) < 0) {
    fail(piece.text, "'{}' would move backwards", piece.text);
  }
  return padding(unit.sections[place.section].header, piece.size, piece.filler);
}

}  // namespace

std::optional<int64_t> offset_to(const Unit& unit, Expression value, Place place, Text text) {
  const Value target = evaluate(value, unit, text);
  if (!target.plus || target.minus || target.plus->state != Symbol::State::Label ||
      target.plus->place.section != place.section ||
      target.plus->binding.value_or(STB_LOCAL) != STB_LOCAL) {
    return std::nullopt;
  }
  return wrapped_sum(unit.address(target.plus->place) - unit.address(place), target.constant);
}

void lay_out(Unit& unit, Sources& sources) {
  unit.laid_out = true;
  for (int pass = 0;; ++pass) {
    for (Section& section : unit.sections) add_up(section);
    const Piece* changed = resize(unit, sources, pass == exact_passes ? worst_growth : 1);
    if (!changed) break;
    if (pass == max_passes) {
      throw Mistake{changed->text, "this size depends on itself, and does not settle", "", true};
    }
  }
  for (const Section& section : unit.sections) {
    for (const Piece& piece : section.pieces) unit.charge(piece.size, 1, piece.text);
  }
}

void fill_pieces(Unit& unit, Sources& sources) {
  for (uint32_t index = 0; index < unit.sections.size(); ++index) {
    Section& section = unit.sections[index];
    if (section.pieces.empty()) continue;
    section.header.size += section.pieces.back().total;
    if (section.header.type == SHT_NOBITS) continue;
    const std::string fixed = std::exchange(section.header.bytes, {});
    std::string& bytes = section.header.bytes;
    bytes.reserve(section.header.size);
    uint64_t copied = 0;
    for (const Piece& piece : section.pieces) {
      bytes.append(fixed, copied, piece.offset - copied);
      copied = piece.offset;
      sources.attempt(piece.text,
                      [&] { bytes += bytes_of(unit, piece, place_of(unit, index, piece)); });
      bytes.resize(piece.offset + piece.total);
    }
    bytes.append(fixed, copied);
  }
}

}  // namespace weft::as
