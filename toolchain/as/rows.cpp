// Encodes an instruction of the table.
#include <elf.h>
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "encoding.h"
#include "instructions.h"

namespace weft::as {
namespace {

using isa::Kind;
using isa::Op;

// A relocation operator, and its types for lui, auipc, an I-type instruction and a store.
struct Modifier {
  Text name;
  std::array<uint32_t, 4> types;
};

constexpr auto modifiers = std::to_array<Modifier>({
    {"hi", {R_RISCV_HI20}},
    {"lo", {0, 0, R_RISCV_LO12_I, R_RISCV_LO12_S}},
    {"pcrel_hi", {0, R_RISCV_PCREL_HI20}},
    {"pcrel_lo", {0, 0, R_RISCV_PCREL_LO12_I, R_RISCV_PCREL_LO12_S}},
    {"got_pcrel_hi", {0, R_RISCV_GOT_HI20}},
    {"tprel_hi", {R_RISCV_TPREL_HI20}},
    {"tprel_lo", {0, 0, R_RISCV_TPREL_LO12_I, R_RISCV_TPREL_LO12_S}},
    {"tls_ie_pcrel_hi", {0, R_RISCV_TLS_GOT_HI20}},
    {"tls_gd_pcrel_hi", {0, R_RISCV_TLS_GD_HI20}},
});

uint32_t relocation_for(Text name, const isa::Instruction& row, const isa::Operand& operand) {
  const auto modifier = std::ranges::find(modifiers, lower(name), &Modifier::name);
  if (modifier == modifiers.end()) {
    std::vector<Text> names(modifiers.size());
    std::ranges::transform(modifiers, names.begin(), &Modifier::name);
    throw Mistake{name, fmt::format("there is no operator '%{}'", name), suggest(name, names)};
  }
  const std::array like{Op::Lui, Op::Auipc, Op::Addi, Op::Sd};
  for (size_t i = 0; i < like.size(); ++i) {
    if (modifier->types[i] != 0 && &operand == isa::row_of(like[i]).operand(isa::RoleImm) &&
        (operand.kind != Kind::Upper || row.op == like[i])) {
      return modifier->types[i];
    }
  }
  fail(name, "%{} does not go with '{}'", name, row.mnemonic);
}

// How to do with a register what an immediate is too small for.
std::string register_remedy(const isa::Instruction& row, const Fields& fields, Text number) {
  std::string name(row.mnemonic);
  const size_t letter = name.rfind('i');
  if (letter == std::string::npos) return "";
  name.replace(letter, 1, row.is_vector() ? "x" : "");
  const auto rows = isa::instructions();
  if (std::ranges::find(rows, name, &isa::Instruction::mnemonic) == rows.end()) return "";
  const auto in_use = [&](uint8_t x) {
    for (size_t i = 0; i < fields.size(); ++i) {
      if (fields[i].form == FormX && fields[i].number == x) return true;
    }
    return false;
  };
  const std::string_view spare = isa::x_name(!in_use(5) ? 5 : !in_use(6) ? 6 : 7);
  std::vector<Text> operands(fields.size());
  for (size_t i = 0; i < fields.size(); ++i) {
    operands[i] = fields[i].text.data() == number.data() ? spare : fields[i].text;
  }
  return fmt::format("put it in a free scalar register: 'li {}, {}', then '{} {}'", spare, number,
                     name, fmt::join(operands, ", "));
}

// The exact conversions have no use for a rounding mode.
int32_t default_rounding(Op op) {
  return op == Op::FcvtDS || op == Op::FcvtDW || op == Op::FcvtDWu ? 0 : 7;
}

}  // namespace

void Instructions::assemble_row(const isa::Instruction& row, uint32_t word, const Fields& fields) {
  std::optional<Fixup> fixup;
  const Field* target = nullptr;
  size_t next = 0;
  for (const isa::Operand* operand : row.operands()) {
    const Field& field = fields[next];
    const bool given = next < fields.size();
    switch (operand->kind) {
      case Kind::Implied:
      case Kind::Ordering: continue;
      case Kind::X:
      case Kind::F:
      case Kind::V:
        if (!field.offset.empty() && !row.syntax.ends_with("%(%)")) {
          const Expression offset = read_expression(field.offset, unit_);
          if (offset.node || offset.constant != 0) {
            fail(field.offset, "'{}' takes no offset", row.mnemonic);
          }
        }
        word |=
            encode(row, *operand, field.number, field.form == FormMemory ? field.base : field.text);
        break;
      case Kind::Mask: word |= operand->encode(!given); break;
      case Kind::Rounding:
        word |= operand->encode(given ? read_rounding(field.text) : default_rounding(row.op));
        break;
      case Kind::Fence: word |= operand->encode(read_fence_set(field.text)); break;
      case Kind::Target: target = &field; break;
      case Kind::Vtype: {
        const std::optional<int32_t> vtype = read_vtype(fields, next);
        word |= vtype ? operand->encode(*vtype) : immediate(row, *operand, field.text, fixup);
        break;
      }
      case Kind::Csr: {
        const auto csr = isa::csr_names().find(lower(field.text));
        word |= csr != isa::csr_names().end() ? operand->encode(csr->second)
                                              : immediate(row, *operand, field.text, fixup);
        break;
      }
      case Kind::Number:
      case Kind::Upper:
        if (field.form == FormMemory) {
          if (!field.offset.empty()) word |= immediate(row, *operand, field.offset, fixup);
          continue;
        }
        if (field.form != FormOther && !unit_.symbols.find(field.text)) {
          fail(field.text, "expected a number, not the register {}", field.text);
        }
        word |= immediate(row, *operand, field.text, fixup, &fields);
        break;
    }
    ++next;
  }
  if (row.syntax.ends_with("v0") && fields[next].number != 0) {
    fail(fields[next].text, "the last operand of '{}' is always v0", row.mnemonic);
  }
  if (const std::string_view why = isa::why_reserved(row, word); !why.empty()) {
    fail(fields[0].text, "in '{}', {}", row.mnemonic, why);
  }
  if (isa::length_of(word) == 2 && !fixup && isa::decode(word).op != row.op) {
    fail(fields[0].text, "with these operands, '{}' has the bits of another instruction",
         row.mnemonic);
  }
  if (isa::length_of(word) == 2 && fixup)
    fail(fixup->text, "'{}' needs a number that is known by this line", row.mnemonic);
  if (target) return branch(row, word, read_expression(target->text, unit_), target->text);
  if (!fixup) return emit(row, word);
  unit_.add(*fixup);
  unit_.emit_instruction(word);
}

uint32_t Instructions::immediate(const isa::Instruction& row, const isa::Operand& operand,
                                 Text text, std::optional<Fixup>& fixup, const Fields* fields) {
  Scanner scanner(text);
  const uint32_t type = scanner.take('%') ? relocation_for(scanner.word(), row, operand) : 0;
  if (type != 0 && scanner.peek() != '(') scanner.unexpected("'('");
  const Expression value = read_expression(scanner.rest(), unit_);
  if (!value.node && type == 0) {
    const bool advise = fields && operand.kind == Kind::Number && !fits(operand, value.constant);
    return encode(row, operand, value.constant, text,
                  advise ? register_remedy(row, *fields, text) : "");
  }
  if (fixup) fail(text, "only one operand may have a value that is not known by this line");
  fixup = {type != 0 ? Fixup::Kind::Relocation : Fixup::Kind::Operand,
           type,
           value,
           text,
           &row,
           &operand};
  return 0;
}

// A number is the offset itself.
void Instructions::branch(const isa::Instruction& row, uint32_t word, Expression target,
                          Text text) {
  if (!target.node)
    return emit(row, word | encode(row, *row.operand(isa::RoleImm), target.constant, text));
  // As in LLVM, only a branch to a bare symbol is compressed.
  const bool bare = std::ranges::all_of(text, in_name) || text.ends_with('"');
  const isa::Decoded first = isa::decode(bare ? shorten(row, word) : word);
  unit_.add(Piece{.kind = Piece::Kind::Branch,
                  .value = target,
                  .text = text,
                  .word = isa::length_of(word) == 2 ? isa::encode(first) : word,
                  .first_word = first.insn,
                  .reach = first.row->operand(isa::RoleImm),
                  .compress = settings.compress,
                  .size = first.length});
}

uint32_t Instructions::shorten(const isa::Instruction& row, uint32_t word) {
  if (!settings.compress || isa::length_of(word) == 2) return word;
  auto& [seen, shortest] = shortest_[word * 0x9e3779b1U >> 20];
  if (std::exchange(seen, word) != word) {
    const std::optional<uint16_t> small = compress(row, word);
    shortest = small ? *small : word;
  }
  return shortest;
}

}  // namespace weft::as
