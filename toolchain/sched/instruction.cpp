#include "instruction.h"

#include <fmt/core.h>

#include <algorithm>

#include "weft/encode.h"

namespace weft::sched {
namespace {

using isa::Kind;
using isa::Shape;
using isa::Stem;

uint32_t expand(uint32_t word) {
  const isa::Decoded d = isa::decode(word);
  if (d.op == Op::Add && d.rs1 == 0) {  // c.mv
    return isa::encode({.op = Op::Addi, .rd = d.rd, .rs1 = d.rs2});
  }
  return d.row && d.length == 2 ? isa::encode(d) : word;
}

bool has_any(std::string_view name, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(parts, [&](auto part) { return name.find(part) != name.npos; });
}

Class vector_class(const isa::Instruction& row) {
  const std::string_view name = row.mnemonic;
  if (row.is_vector_load()) return Class::VectorLoad;
  if (row.is_vector_store()) return Class::VectorStore;
  if (has_any(name, {"slide", "gather", "compress", "viota", "vcpop", "vfirst", "f.m", "v.x.s",
                     "v.f.s"}) ||
      row.stem == Stem::Vmvr) {
    return Class::VectorPermute;
  }
  const bool divides = has_any(name, {"div", "vrem", "vfsqrt"});
  const bool multiplies = has_any(name, {"mul", "macc", "msac", "madd", "msub"});
  if (row.is_vector_fp && !has_any(name, {"vfmv", "vfmerge"})) {
    return divides      ? Class::VectorFpDivide
           : multiplies ? Class::VectorFpMultiply
                        : Class::VectorFpAdd;
  }
  return divides ? Class::VectorDivide : multiplies ? Class::VectorMultiply : Class::VectorInteger;
}

Class class_of(const isa::Instruction& row) {
  const std::string_view name = row.mnemonic;
  if (row.is_vector()) return vector_class(row);
  switch (row.match & 0x7f) {
    case 0x03:
    case 0x2f: return Class::Load;
    case 0x07: return Class::FpLoad;
    case 0x23:
    case 0x27: return Class::Store;
    case 0x63:
    case 0x67:
    case 0x6f: return Class::Branch;
    case 0x0f:
    case 0x73: return Class::Csr;
    default: break;
  }
  if (name.starts_with("fmv")) return Class::FpMove;
  if (has_any(name, {"fdiv", "fsqrt"})) {
    return name.ends_with(".s") ? Class::FpDivideSingle : Class::FpDivide;
  }
  if (has_any(name, {"fmul", "madd", "msub"})) return Class::FpMultiply;
  if (name.starts_with('f')) return Class::FpAdd;
  if (name.starts_with("mul"))
    return name.starts_with("mulh") ? Class::MultiplyHigh : Class::Multiply;
  return has_any(name, {"div", "rem"}) ? Class::Divide : Class::Integer;
}

// Whether it writes every element below vl, and none of them is a mask bit or a lone scalar.
bool writes_whole_body(const isa::Instruction& row) {
  if (row.is_vector_load()) return row.stem != Stem::Vlm && row.stem != Stem::Vleff;
  return (row.vd == Shape::Sew || row.vd == Shape::Wide) && row.stem != Stem::Vslideup &&
         row.stem != Stem::Vcompress;
}

}  // namespace

Registers register_range(unsigned first, unsigned count) {
  return Registers((1ULL << count) - 1) << first;
}

std::string register_name(unsigned index) {
  if (index >= first_v) return fmt::format("v{}", index - first_v);
  return std::string(index >= first_f ? isa::f_name(index - first_f) : isa::x_name(index));
}

Registers named_in(std::span<const Instruction> code) {
  Registers named;
  for (const Instruction& instruction : code) named |= instruction.reads() | instruction.writes();
  return named;
}

Instruction::Instruction(uint32_t word) { describe(expand(word)); }

Instruction::Instruction(Op op, unsigned rd, unsigned rs1, unsigned rs2, int64_t imm) {
  describe(isa::encode({.imm = static_cast<int32_t>(imm),
                        .op = op,
                        .rd = static_cast<uint8_t>(rd),
                        .rs1 = static_cast<uint8_t>(rs1),
                        .rs2 = static_cast<uint8_t>(rs2)}));
}

void Instruction::describe(uint32_t word) {
  decoded_ = isa::decode(word);
  field_count_ = 0;
  reads_ = writes_ = {};
  if (!decoded_.row) return;
  const isa::Instruction& row = *decoded_.row;
  kind_ = class_of(row);

  for (const isa::Operand* operand : row.operands()) {
    const bool written = operand->roles & isa::RoleRd;
    const int index = operand->extract(word) + (operand->kind == Kind::F ? int{first_f} : 0);
    if (operand->kind == Kind::V) {
      add_vector_field(*operand);
    } else if (operand->kind == Kind::F || (operand->kind == Kind::X && index != 0)) {
      fields_.at(field_count_++) = {operand, static_cast<uint8_t>(index), 1, !written, written,
                                    false};
    }
  }
  if (is_vector() && !(word >> 25 & 1)) {
    fields_.at(field_count_++) = {nullptr, first_v, 1, true, false, false};
  }
  for (const Field& field : fields()) {
    if (field.read) reads_ |= register_range(field.first, field.count);
    if (field.written) writes_ |= register_range(field.first, field.count);
  }

  const bool reads_csr = decoded_.op == Op::Csrrs && decoded_.rs1 == 0;
  const bool reads_config = reads_csr && decoded_.imm >= csr_vl && decoded_.imm <= csr_vlenb;
  reads_[vector_config] = is_vector() || is_vset() || (reads_config && decoded_.imm != csr_vlenb);
  writes_[vector_config] = is_vset() || row.stem == Stem::Vleff;
  barrier_ = is_atomic() || (kind_ == Class::Csr && !reads_config);
  access.loads = kind_ == Class::Load || kind_ == Class::FpLoad || kind_ == Class::VectorLoad;
  access.stores = kind_ == Class::Store || kind_ == Class::VectorStore;
}

void Instruction::add_vector_field(const isa::Operand& operand) {
  const isa::Instruction& row = *decoded_.row;
  const auto first = static_cast<unsigned>(operand.extract(decoded_.insn));
  const bool written = operand.roles & isa::RoleRd;
  unsigned count = 0;
  bool whole = false;
  if (const auto known = layout()) {
    const isa::Group& group = operand.roles & isa::RoleRs1   ? known->vs1
                              : operand.roles & isa::RoleRs2 ? known->vs2
                                                             : known->vd;
    count = group.registers;
    whole = state_.full && group.emul >= 0 && !known->v0.registers && writes_whole_body(row);
  }
  if (count == 0) {  // The largest group that may start here.
    const bool segment = (row.is_vector_load() || row.is_vector_store()) && decoded_.insn >> 29;
    count = std::min({8U, 32 - first, segment || first == 0 ? 8 : first & -first});
  }
  fields_.at(field_count_++) = {&operand,
                                static_cast<uint8_t>(first_v + first),
                                static_cast<uint8_t>(count),
                                !written || row.reads_vd,
                                written,
                                written && !whole};
}

std::optional<isa::VectorLayout> Instruction::layout() const {
  return isa::vector_layout(decoded_, {state_.vtype});
}

Registers Instruction::overwrites() const {
  Registers whole;
  for (const Field& field : fields()) {
    if (field.written && !field.partial) whole |= register_range(field.first, field.count);
  }
  return whole;
}

bool Instruction::is_vset() const {
  return decoded_.op == Op::Vsetvli || decoded_.op == Op::Vsetivli || decoded_.op == Op::Vsetvl;
}

bool Instruction::is_indexed() const {
  return is_vector() && accesses_memory() && decoded_.row->vs2 != Shape::None;
}

bool Instruction::is_segmented() const {
  return is_vector() && decoded_.row->mnemonic.find("seg") != std::string_view::npos;
}

bool Instruction::adds_offset() const {
  if (decoded_.op == Op::Addi) return true;
  if (!accesses_memory() || is_vector() || is_atomic()) return false;
  return (decoded_.insn & 0x7f) != 0x23 || decoded_.rs1 != decoded_.rs2;
}

void Instruction::set_vector_state(const VectorState& state) {
  state_ = state;
  if (is_vector()) describe(decoded_.insn);
}

void Instruction::replace(const isa::Operand& operand, int64_t value) {
  describe(isa::with(decoded_.insn, operand, value));
}

void Instruction::set_register(size_t field, unsigned index) {
  replace(*fields_.at(field).operand, index % 32);
}

void Instruction::set_base(unsigned rs1, int64_t imm) {
  replace(*decoded_.row->operand(isa::RoleRs1), rs1);
  replace(*decoded_.row->operand(isa::RoleImm), imm);
}

std::string Instruction::text(std::string_view label) const {
  const isa::Decoded& d = decoded_;
  const auto x = isa::x_name;
  if (is_conditional())
    return fmt::format("{} {}, {}, {}", d.row->mnemonic, x(d.rs1), x(d.rs2), label);
  if (d.op == Op::Jal) return fmt::format("j {}", label);
  if (d.op == Op::Addi && d.rs1 == 0) return fmt::format("li {}, {}", x(d.rd), d.imm);
  if (d.op == Op::Addi && d.imm == 0) return fmt::format("mv {}, {}", x(d.rd), x(d.rs1));
  if (d.op == Op::Csrrs && d.rs1 == 0 && d.imm == csr_vlenb) {
    return fmt::format("csrr {}, vlenb", x(d.rd));
  }
  std::string text = isa::disassemble(d.insn);
  if (text.ends_with(", dyn")) text.resize(text.rfind(','));
  return text;
}

}  // namespace weft::sched
