// Items of the scalar instructions.
#include <algorithm>

#include "toolchain/random/builder.h"

namespace weft::random {

using isa::Kind;
using isa::Op;
using isa::x_name;

namespace {

constexpr unsigned sp = 2;

// misa, mscratch, mepc, mcause, mtval, mip, minstret
constexpr std::array writable_machine_csrs{0x301, 0x340, 0x341, 0x342, 0x343, 0x344, 0xb02};
// mstatus, mie, mtvec, mcycle, the user's counters, and the identifiers
constexpr std::array other_machine_csrs{0x300, 0x304, 0x305, 0xb00, 0xc00, 0xc01,
                                        0xc02, 0xf11, 0xf12, 0xf13, 0xf14, 0xf15};

}  // namespace

// With random operands. For a vector instruction, they need not be legal.
uint32_t Builder::encode(const Row& row) {
  const auto value = [&](const isa::Operand& operand) -> int64_t {
    const size_t registers = operand.bits < 5 ? 4 : 5;
    switch (operand.kind) {
      case Kind::X: return registers == 5 && dice_.percent(6) ? 0 : x_[dice_.below(registers)];
      case Kind::F: return f_[dice_.below(registers)];
      case Kind::V: return dice_.pick(v_) & -dice_.one_of({1, 2, 4, 8});
      case Kind::Mask: return dice_.percent(60);
      case Kind::Rounding: return dice_.one_of({0, 1, 2, 3, 4, 7, 7, 7});
      default: return static_cast<int64_t>(dice_.integer(operand.bits));
    }
  };
  while (true) {
    uint32_t insn = row.match;
    for (const isa::Operand* operand : row.operands()) insn = with(insn, *operand, value(*operand));
    if (isa::decode(insn).row == &row) return insn;
  }
}

// Assemblers refuse hints, illegal operands and some legal overlaps, so the text is a comment.
void Builder::emit(uint32_t insn) {
  line(".insn {:#0{}x}  # {}", insn, 2 + 2 * isa::length_of(insn), isa::disassemble(insn));
}

// `size` is log2 of the bytes that will be used.
void Builder::load_constant(Kind kind, unsigned index, int size) {
  const int64_t offset = dice_.below(table_starts >> size) << size;
  if (kind == Kind::F) {
    line("{} {}, {}({})", size == 2 ? "flw" : "fld", isa::f_name(index), offset,
         size == 2 ? "s5" : "s6");
  } else if (index == 0 || index == sp) {
    return;
  } else if (size == 3) {
    line("ld {}, {}(s8)", x_name(index), offset - table_starts);
  } else {
    line("li {}, {}", x_name(index), static_cast<int32_t>(dice_.integer(8 << size)));
  }
}

// Often at or near the last access.
int64_t Builder::arena_offset(int size) {
  const int64_t roll = dice_.below(10);
  if (roll < 2) last_offset_ = dice_.between(-spread, spread);
  if (roll >= 5)
    last_offset_ = std::clamp<int64_t>(last_offset_ + dice_.between(-40, 40), -spread, spread);
  return last_offset_ >> size << size;
}

// Sets x[base] so that an access at `displacement` from it falls in the arena, or else faults.
void Builder::point(unsigned base, int size, int64_t displacement, bool faulting) {
  int64_t offset = arena_offset(size) - displacement;
  if (faulting && dice_.percent(75)) {
    const int64_t end = memory_end();
    const int64_t inside = dice_.below(edge_bytes >> size) << size;
    const int64_t address =
        dice_.one_of({end - inside, end - inside, end - inside, end, 0, -8, end + (1LL << 40)});
    line("li {}, {:#x}", x_name(base), address - displacement);
    return;
  }
  if (faulting) offset += dice_.between(1, 7);
  if (offset >= -2048 && offset < 2048) {
    line("addi {}, t3, {}", x_name(base), offset);
  } else {
    line("li {0}, {1}; add {0}, {0}, t3", x_name(base), offset);
  }
}

// Has the next instruction predicted as a jump, by taking the decoy that shares its entry.
void Builder::mislead_predictor(int percent) {
  if (!has_decoys() || !dice_.percent(percent)) return;
  line(
      "lla s7, decoys; lla t6, 2f; sub t6, t6, s7; slli t6, t6, {0}; srli t6, t6, {0}\n"
      "  add s7, s7, t6; lla t6, 1f; jr s7; 1: nop; nop; 2:",
      64 - predictor_address_bits);
}

// The flags are sticky, so a wrong one shows only if they were clear just before.
void Builder::read_flags(const Row& row) {
  const bool is_fp = row.is_vector_fp || has(row, Kind::F);
  if (portable_ || !(is_fp || is::saturating(row)) || !dice_.percent(phase_.flags_percent)) return;
  line("csrrwi t6, {}, 0", is_fp ? "fflags" : "vxsat");
}

// `at_once` takes the operands as they are.
void Builder::scalar_item(const Row& row, bool at_once) {
  const isa::Decoded decoded = isa::decode(encode(row));
  int fp_size = 2 + static_cast<int>(decoded.insn >> 25 & 1);
  if (row.op == Op::FcvtSD || row.op == Op::FcvtDS) fp_size = 5 - fp_size;
  for (const isa::Operand* operand : row.operands()) {
    const bool is_source = operand->roles & (isa::RoleRs1 | isa::RoleRs2 | isa::RoleRs3);
    const bool is_register = operand->kind == Kind::X || operand->kind == Kind::F;
    if (is_source && is_register && !at_once && dice_.percent(operand->kind == Kind::F ? 60 : 25)) {
      const int size = operand->kind == Kind::F ? fp_size : dice_.percent(30) ? 2 : 3;
      load_constant(operand->kind, operand->extract(decoded.insn), size);
    }
  }
  const bool uses_sp = isa::length_of(decoded.insn) == 2 && decoded.rs1 == sp;
  if (uses_sp) line("mv s11, sp; mv sp, t3");
  mislead_predictor(2);
  emit(decoded.insn);
  record(decoded);
  if (uses_sp) line("mv sp, s11");
  read_flags(row);
}

void Builder::access_item(const Row& row, bool faulting) {
  isa::Decoded decoded;
  while (decoded.rs1 == 0) decoded = isa::decode(encode(row));
  const int size = isa::width_field(isa::row_of(row.op).match);
  if (decoded.rs1 == sp) line("mv s11, sp");
  const bool misaligned = !has(row, Kind::Ordering) && dice_.percent(has(row, Kind::F) ? 12 : 5);
  point(decoded.rs1, size, decoded.imm + (misaligned ? dice_.between(1, 7) : 0), faulting);
  // When a reservation is lost is the machine's choice.
  const bool is_sc = row.op == Op::ScW || row.op == Op::ScD;
  if (is_sc && (portable_ || dice_.percent(70))) {
    line("lr.{} t6, ({})", size == 2 ? 'w' : 'd', x_name(decoded.rs1));
  }
  mislead_predictor(misaligned || faulting ? 30 : 5);
  emit(decoded.insn);
  record(decoded);
  if (decoded.rs1 == sp) line("mv sp, s11");
}

// A few items in a function that first calls itself, so that the returns follow one another.
void Builder::call_item(int depth) {
  const char* link = dice_.percent(70) ? "ra" : "t0";
  line(R"(li t4, {2}; jal {1}, call{0}; j past{0}
call{0}:
  addi sp, sp, -16; sd {1}, (sp); addi t4, t4, -1; blez t4, 1f; jal {1}, call{0}; j return{0}; 1:)",
       item_, link, depth);
  nested_items();
  line("return{0}:\n  ld {1}, (sp); addi sp, sp, 16; jr {1}\npast{0}:", item_, link);
}

// Rewrites an instruction that the cache has most likely fetched already.
void Builder::patch_item() {
  const uint32_t insn = encode(isa::row_of(Op::Addi));
  line("lla t6, 1f; li s7, {:#x}; sw s7, (t6); fence.i; 1: .insn 0x00000013", insn);
}

void Builder::control_item(const Row& row) {
  if (dice_.percent(10)) return call_item(dice_.one_of({1, 2, 3, 11}));
  if (!portable_ && dice_.percent(3)) return patch_item();
  const bool is_branch = row.op != Op::Jal && row.op != Op::Jalr;
  if (is_branch && dice_.percent(30)) {
    line("li t4, {}", dice_.between(2, 4));
    line("loop{}:", item_);
    nested_items();
    line("addi t4, t4, -1; bgtz t4, loop{}", item_);
    return;
  }
  isa::Decoded decoded = isa::decode(encode(row));
  if (row.op == Op::Jalr) {
    while (decoded.rs1 == 0) decoded = isa::decode(encode(row));
    line("lla {}, past{} + {}", x_name(decoded.rs1), item_, dice_.below(2) - decoded.imm);
    emit(decoded.insn);
  } else {
    const std::string text = isa::disassemble(decoded.insn);
    line("{} past{}", text.substr(0, text.rfind(' ')), item_);
  }
  nested_items();
  line("past{}:", item_);
  record(decoded);
}

void Builder::csr_item(const Row& row) {
  constexpr int64_t fflags = 1, frm = 2, fcsr = 3, vstart = 8, vxsat = 9, vxrm = 10, vcsr = 15;
  constexpr int64_t vl = 0xc20, vtype = 0xc21, vlenb = 0xc22;
  uint32_t insn = encode(row);
  const isa::Operand& source = *row.operand(isa::RoleRs1);
  const bool replaces = row.op == Op::Csrrw || row.op == Op::Csrrwi;
  int64_t number = dice_.one_of({fflags, fflags, vxsat, vxrm, vcsr, vxrm});
  if (!portable_ && dice_.percent(25)) number = dice_.pick(writable_machine_csrs);
  if (replaces && dice_.percent(60)) {
    number = source.kind == Kind::X && dice_.percent(30) ? fcsr : frm;
    const int64_t mode = number == frm ? dice_.below(5) : dice_.below(5 << 5);
    if (source.kind == Kind::X) line("li t6, {}", mode);
    insn = with(insn, source, source.kind == Kind::X ? 31 : mode);
  } else if (!replaces && dice_.percent(60)) {
    number = dice_.one_of({fflags, fcsr, vcsr, frm, vstart, vl, vtype, vlenb});
    if (!portable_ && dice_.percent(40)) number = dice_.pick(other_machine_csrs);
    insn = with(insn, source, 0);
  } else if (portable_ && source.kind == Kind::X) {
    line("andi {0}, {0}, 1", x_name(source.extract(insn)));  // software must not set reserved bits
  } else if (portable_) {
    insn = with(insn, source, dice_.below(number == vxsat ? 2 : 4));
  }
  insn = with(insn, *row.operand(isa::RoleImm), number);
  emit(insn);
  record(isa::decode(insn));
}

}  // namespace weft::random
