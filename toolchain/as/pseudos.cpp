// The pseudo-instructions whose expansion depends on their operands.
#include <elf.h>

#include <algorithm>

#include "encoding.h"
#include "instructions.h"

namespace weft::as {

using isa::Op;

constexpr uint8_t return_address = 1;
constexpr uint8_t thread_pointer = 4;
constexpr uint8_t tail_scratch = 6;

std::span<const Instructions::Pseudo> Instructions::pseudos() {
  static const auto table = [] {
    std::vector<Pseudo> all;
    const auto add = [&](std::initializer_list<Text> mnemonics, Text signature, auto assemble) {
      for (const Text mnemonic : mnemonics) all.push_back({mnemonic, signature, assemble});
    };
    add({"li"}, "xe", &Instructions::load_immediate);
    add({"la", "lla", "lga", "la.tls.ie", "la.tls.gd"}, "xe", &Instructions::load_address);
    add({"lb", "lh", "lw", "ld", "lbu", "lhu", "lwu"}, "xe", &Instructions::access_symbol);
    add({"sb", "sh", "sw", "sd"}, "xex", &Instructions::access_symbol);
    add({"flw", "fld", "fsw", "fsd"}, "fex", &Instructions::access_symbol);
    add({"call", "tail"}, "e", &Instructions::call);
    add({"call"}, "xe", &Instructions::call);
    add({"jump"}, "ex", &Instructions::call);
    add({"add"}, "xxxe", &Instructions::add_thread_pointer);
    add({"unimp", "c.unimp"}, "", &Instructions::unimplemented);
    add({"vmslt.vi", "vmsltu.vi", "vmsge.vi", "vmsgeu.vi"}, "vve?t",
        &Instructions::compare_immediate);
    add({"vmsge.vx", "vmsgeu.vx"}, "vvx?tv", &Instructions::compare_scalar);
    return all;
  }();
  return table;
}

void Instructions::load_immediate(Text /*mnemonic*/, const Fields& fields) {
  const Text text = fields[1].text;
  if (text.starts_with('%') || fields[1].form != FormOther)
    return expand("addi $0, zero, $1", fields);
  const Expression value = read_expression(text, unit_);
  // Its length must be known now, so a number that is not has 12 bits.
  if (value.node) return expand("addi $0, zero, $1", fields);
  uint8_t source = 0;
  for (const Step& step : steps_for(value.constant)) {
    emit(isa::row_of(step.op),
         isa::encode({.imm = step.imm, .op = step.op, .rd = fields[0].number, .rs1 = source}));
    source = fields[0].number;
  }
}

// auipc into `via`, and then `second` with the low half of the address.
void Instructions::pc_relative(uint32_t type, Text symbol, uint8_t via, isa::Decoded second) {
  const Expression value = read_expression(symbol, unit_);
  if (!value.node) fail(symbol, "expected a symbol, not the number {}", value.constant);
  const Expression label = type == R_RISCV_CALL_PLT ? Expression{} : unit_.label_here();
  unit_.add(Fixup{Fixup::Kind::Relocation, type, value, symbol});
  unit_.emit_instruction(isa::encode({.op = Op::Auipc, .rd = via}));
  if (label.node) {
    const bool store = isa::row_of(second.op).operand(isa::RoleRs2) != nullptr;
    unit_.add(Fixup{Fixup::Kind::Relocation,
                    store ? 0U + R_RISCV_PCREL_LO12_S : R_RISCV_PCREL_LO12_I, label, symbol});
  }
  second.rs1 = via;
  unit_.emit_instruction(isa::encode(second));
}

void Instructions::load_address(Text mnemonic, const Fields& fields) {
  if (mnemonic.ends_with("la") && !read_expression(fields[1].text, unit_).node) {
    return load_immediate(mnemonic, fields);
  }
  const bool from_table = mnemonic == "lga" || (mnemonic == "la" && settings.pic);
  const uint32_t type = from_table                ? R_RISCV_GOT_HI20
                        : mnemonic == "la.tls.ie" ? R_RISCV_TLS_GOT_HI20
                        : mnemonic == "la.tls.gd" ? R_RISCV_TLS_GD_HI20
                                                  : R_RISCV_PCREL_HI20;
  const Op op = from_table || type == R_RISCV_TLS_GOT_HI20 ? Op::Ld : Op::Addi;
  pc_relative(type, fields[1].text, fields[0].number, {.op = op, .rd = fields[0].number});
}

void Instructions::access_symbol(Text mnemonic, const Fields& fields) {
  if (fields[1].form != FormOther && !unit_.symbols.find(fields[1].text)) {
    throw Mistake{fields[1].text,
                  fmt::format("expected an address such as 8(a0), not '{}'", fields[1].text),
                  fmt::format("did you mean '0({})'?", fields[1].text)};
  }
  const Op op = std::ranges::find(isa::instructions(), mnemonic, &isa::Instruction::mnemonic)->op;
  pc_relative(R_RISCV_PCREL_HI20, fields[1].text, fields[fields.size() == 3 ? 2 : 0].number,
              {.op = op, .rd = fields[0].number, .rs2 = fields[0].number});
}

void Instructions::call(Text mnemonic, const Fields& fields) {
  const bool named = fields.size() == 2;
  const uint8_t link = mnemonic != "call" ? 0 : named ? fields[0].number : return_address;
  const uint8_t via = mnemonic == "call" ? link : named ? fields[1].number : tail_scratch;
  pc_relative(R_RISCV_CALL_PLT, fields[mnemonic == "call" && named].text, via,
              {.op = Op::Jalr, .rd = link});
}

void Instructions::add_thread_pointer(Text /*mnemonic*/, const Fields& fields) {
  Scanner scanner(fields[3].text);
  if (!scanner.take('%') || scanner.word() != "tprel_add" || fields[2].number != thread_pointer) {
    fail(fields[3].text, "'add' takes a fourth operand only as in 'add a0, a0, tp, %tprel_add(x)'");
  }
  unit_.add(Fixup{Fixup::Kind::Relocation, R_RISCV_TPREL_ADD,
                  read_expression(scanner.rest(), unit_), fields[3].text});
  unit_.emit_instruction(isa::encode(
      {.op = Op::Add, .rd = fields[0].number, .rs1 = fields[1].number, .rs2 = thread_pointer}));
}

void Instructions::unimplemented(Text mnemonic, const Fields& fields) {
  if (settings.compress || mnemonic == "c.unimp") return unit_.emit_instruction(0);
  expand("csrw cycle, zero", fields);
}

// x < n is x <= n - 1, and no unsigned x is below zero.
void Instructions::compare_immediate(Text mnemonic, const Fields& fields) {
  Scanner scanner(fields[2].text);
  const int64_t value = read_constant(scanner, unit_, -15, 16);
  scanner.finish();
  const bool less = mnemonic.starts_with("vmslt");
  const Text u = mnemonic.ends_with("u.vi") ? "u" : "";
  expand(value == 0 && !u.empty()
             ? fmt::format("vms{}.vv $0, $1, $1, $3", less ? "ne" : "eq")
             : fmt::format("vms{}{}.vi $0, $1, {}, $3", less ? "le" : "gt", u, value - 1),
         fields);
}

// The sequences of the specification, for no mask, a mask, and a mask with a spare register.
void Instructions::compare_scalar(Text mnemonic, const Fields& fields) {
  if (fields.size() > 3 && fields[fields.size() == 4 ? 0 : 4].number == 0) {
    fail(fields[0].text, "under a mask, '{}' into v0 needs a spare register after v0.t", mnemonic);
  }
  if (fields.size() == 5 && fields[4].number == fields[0].number) {
    fail(fields[4].text, "the spare register cannot be the destination");
  }
  const Text rest =
      fields.size() == 3   ? "$0, $1, $2; vmnot.m $0, $0"
      : fields.size() == 4 ? "$0, $1, $2, v0.t; vmxor.mm $0, $0, v0"
      : fields[0].number == 0
          ? "$4, $1, $2; vmandn.mm $0, $0, $4"
          : "$4, $1, $2; vmandn.mm $4, v0, $4; vmandn.mm $0, $0, v0; vmor.mm $0, $4, $0";
  expand(fmt::format("vmslt{}.vx {}", mnemonic.ends_with("u.vx") ? "u" : "", rest), fields);
}

}  // namespace weft::as
