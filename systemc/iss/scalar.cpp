// Fetch, and the I, M and A extensions.
#include <algorithm>
#include <utility>

#include "systemc/iss/hart.h"

namespace weft::iss {

using isa::Op;

namespace {

constexpr size_t predecoded_entries = 1 << 14;

template <class T>
T combine(Op op, T old, T operand) {
  switch (op) {
    case Op::AmoaddW:
    case Op::AmoaddD: return old + operand;
    case Op::AmoxorW:
    case Op::AmoxorD: return old ^ operand;
    case Op::AmoandW:
    case Op::AmoandD: return old & operand;
    case Op::AmoorW:
    case Op::AmoorD: return old | operand;
    case Op::AmominW:
    case Op::AmominD: return std::min(as_signed(old), as_signed(operand));
    case Op::AmomaxW:
    case Op::AmomaxD: return std::max(as_signed(old), as_signed(operand));
    case Op::AmominuW:
    case Op::AmominuD: return std::min(old, operand);
    case Op::AmomaxuW:
    case Op::AmomaxuD: return std::max(old, operand);
    default: return operand;
  }
}

template <class T>
uint64_t atomic(Hart& hart, const isa::Decoded& d, uint64_t address, T operand) {
  const Op op = d.op;
  const bool is_lr = op == Op::LrW || op == Op::LrD, is_sc = op == Op::ScW || op == Op::ScD;
  if (hart.is_far(address, sizeof(T))) {
    using enum FarAccess::Kind;
    const auto kind = is_lr ? LoadReserved : is_sc ? StoreConditional : Amo;
    return sign_extend<T>(hart.access_far({kind, address, sizeof(T), operand, d.insn}));
  }
  const T old = load_bytes<T>(hart.locate<T>(address, is_lr ? Access::Load : Access::Store));
  if (hart.record && !is_sc) hart.record->loads.push_back(address);
  if (is_lr) {
    hart.reservation = address;
  } else if (is_sc) {
    const bool reserved = hart.reservation == address;
    hart.reservation = 0;
    if (reserved) hart.store_scalar(address, operand);
    return !reserved;
  } else {
    hart.store_scalar(address, combine(op, old, operand));
  }
  return sign_extend(old);
}

}  // namespace

uint64_t FarAccess::combine(uint64_t old) const {
  const Op op = isa::decode(insn).op;
  return bytes == 8 ? iss::combine(op, old, data) : iss::combine<uint32_t>(op, old, data);
}

Hart::Hart(const Config& config)
    : lanes(config.lanes),
      vlen(config.vlen),
      has_node(config.has_node()),
      has_ecc(config.ecc),
      memory_bytes(config.memory),
      memory(make_zeroed<uint8_t>(memory_bytes + 2)),
      v(32 * vlen / 8),
      predecoded(predecoded_entries) {}

void Hart::illegal(const isa::Decoded& d) { throw Trap{Cause::IllegalInstruction, d.insn}; }

void Hart::fault(uint64_t address, bool misaligned, Access access) {
  if (access == Access::Load) {
    throw Trap{misaligned ? Cause::LoadMisaligned : Cause::LoadFault, address};
  }
  throw Trap{misaligned ? Cause::StoreMisaligned : Cause::StoreFault, address};
}

void Hart::record_store(const Step::Store& store) const { record->stores.push_back(store); }

void Hart::record_load(uint64_t address) const { record->loads.push_back(address); }

void Hart::record_write(const isa::Decoded& d) {
  const bool is_timing = std::exchange(read_timing, false);
  const isa::Operand* rd = d.row->operand(isa::RoleRd);
  if (!rd || rd->kind == isa::Kind::V) return;
  if (rd->kind == isa::Kind::F) {
    record->write = {true, d.rd, f[d.rd], false};
  } else if (d.rd != 0) {
    record->write = {false, d.rd, x[d.rd], is_timing};
  }
}

void Hart::execute_atomic(const isa::Decoded& d) {
  x[d.rd] = isa::width_field(d.insn) == 2 ? atomic<uint32_t>(*this, d, x[d.rs1], x[d.rs2])
                                          : atomic<uint64_t>(*this, d, x[d.rs1], x[d.rs2]);
}

inline Predecoded& Hart::fetch(uint64_t address) {
  const uint64_t offset = address - memory_base;
  if (offset >= memory_bytes - 2) [[unlikely]] {
    if (offset >= memory_bytes) throw Trap{Cause::FetchFault, address};
    if (isa::length_of(memory[offset]) == 4) throw Trap{Cause::FetchFault, address + 2};
  }
  const auto word = load_bytes<uint32_t>(&memory[offset]);
  Predecoded& entry = predecoded[offset / 2 % predecoded_entries];
  if (entry.word != word) [[unlikely]] {
    entry = {};
    static_cast<isa::Decoded&>(entry) = isa::decode(word);
    entry.word = word;
  }
  return entry;
}

// Returns the next pc. `next` is that of the instruction which follows in memory.
[[gnu::always_inline]] inline uint64_t Hart::execute(Predecoded& d, uint64_t next) {
  const uint64_t a = x[d.rs1], b = x[d.rs2], imm = sign_extend(d.imm);
  const auto a32 = static_cast<uint32_t>(a), b32 = static_cast<uint32_t>(b);
  uint64_t& rd = x[d.rd];
  const auto jump_if = [&](bool taken) {
    if (taken) next = pc + imm;
  };

  switch (d.op) {
    case Op::Lui: rd = imm << 12; break;
    case Op::Auipc: rd = pc + (imm << 12); break;
    case Op::Jal: rd = std::exchange(next, pc + imm); break;
    case Op::Jalr: rd = std::exchange(next, (a + imm) & ~1ULL); break;
    case Op::Beq: jump_if(a == b); break;
    case Op::Bne: jump_if(a != b); break;
    case Op::Blt: jump_if(as_signed(a) < as_signed(b)); break;
    case Op::Bge: jump_if(as_signed(a) >= as_signed(b)); break;
    case Op::Bltu: jump_if(a < b); break;
    case Op::Bgeu: jump_if(a >= b); break;

    case Op::Lb: rd = sign_extend(load_scalar<uint8_t>(a + imm)); break;
    case Op::Lh: rd = sign_extend(load_scalar<uint16_t>(a + imm)); break;
    case Op::Lw: rd = sign_extend(load_scalar<uint32_t>(a + imm)); break;
    case Op::Ld: rd = load_scalar<uint64_t>(a + imm); break;
    case Op::Lbu: rd = load_scalar<uint8_t>(a + imm); break;
    case Op::Lhu: rd = load_scalar<uint16_t>(a + imm); break;
    case Op::Lwu: rd = load_scalar<uint32_t>(a + imm); break;
    case Op::Sb: store_scalar<uint8_t>(a + imm, b); break;
    case Op::Sh: store_scalar<uint16_t>(a + imm, b); break;
    case Op::Sw: store_scalar<uint32_t>(a + imm, b); break;
    case Op::Sd: store_scalar<uint64_t>(a + imm, b); break;

    case Op::Addi: rd = a + imm; break;
    case Op::Slti: rd = as_signed(a) < as_signed(imm); break;
    case Op::Sltiu: rd = a < imm; break;
    case Op::Xori: rd = a ^ imm; break;
    case Op::Ori: rd = a | imm; break;
    case Op::Andi: rd = a & imm; break;
    case Op::Slli: rd = a << imm; break;
    case Op::Srli: rd = a >> imm; break;
    case Op::Srai: rd = as_signed(a) >> imm; break;
    case Op::Addiw: rd = sign_extend<uint32_t>(a + imm); break;
    case Op::Slliw: rd = sign_extend(a32 << imm); break;
    case Op::Srliw: rd = sign_extend(a32 >> imm); break;
    case Op::Sraiw: rd = sign_extend(as_signed(a32) >> imm); break;

    case Op::Add: rd = a + b; break;
    case Op::Sub: rd = a - b; break;
    case Op::Slt: rd = as_signed(a) < as_signed(b); break;
    case Op::Sltu: rd = a < b; break;
    case Op::Xor: rd = a ^ b; break;
    case Op::Or: rd = a | b; break;
    case Op::And: rd = a & b; break;
    case Op::Sll: rd = a << b % 64; break;
    case Op::Srl: rd = a >> b % 64; break;
    case Op::Sra: rd = as_signed(a) >> b % 64; break;
    case Op::Addw: rd = sign_extend(a32 + b32); break;
    case Op::Subw: rd = sign_extend(a32 - b32); break;
    case Op::Sllw: rd = sign_extend(a32 << b % 32); break;
    case Op::Srlw: rd = sign_extend(a32 >> b % 32); break;
    case Op::Sraw: rd = sign_extend(as_signed(a32) >> b % 32); break;

    case Op::Mul: rd = a * b; break;
    case Op::Mulh: rd = multiply_high(as_signed(a), as_signed(b)); break;
    case Op::Mulhsu: rd = multiply_high(as_signed(a), b); break;
    case Op::Mulhu: rd = multiply_high(a, b); break;
    case Op::Div: rd = quotient(as_signed(a), as_signed(b)); break;
    case Op::Divu: rd = quotient(a, b); break;
    case Op::Rem: rd = remainder(as_signed(a), as_signed(b)); break;
    case Op::Remu: rd = remainder(a, b); break;
    case Op::Mulw: rd = sign_extend(a32 * b32); break;
    case Op::Divw: rd = sign_extend(quotient(as_signed(a32), as_signed(b32))); break;
    case Op::Divuw: rd = sign_extend(quotient(a32, b32)); break;
    case Op::Remw: rd = sign_extend(remainder(as_signed(a32), as_signed(b32))); break;
    case Op::Remuw: rd = sign_extend(remainder(a32, b32)); break;

    case Op::Fence:
    case Op::FenceI: break;
    case Op::Ecall: throw Trap{Cause::MachineCall, 0};
    case Op::Ebreak: throw Trap{Cause::Breakpoint, pc};
    case Op::Mret: next = return_from_trap(); break;
    case Op::Wfi: sleeping = eventful = true; break;
    case Op::Csrrw:
    case Op::Csrrs:
    case Op::Csrrc:
    case Op::Csrrwi:
    case Op::Csrrsi:
    case Op::Csrrci: execute_csr(d); break;

    case Op::Vsetvli:
    case Op::Vsetivli:
    case Op::Vsetvl: set_vector_length(d); break;

    case Op::Illegal: illegal(d);
    default:
      if (d.row->is_vector()) {
        execute_vector(d);
      } else if ((d.insn & 0x7f) == 0x2f) {
        execute_atomic(d);
      } else {
        execute_fp(d);
      }
  }
  x[0] = 0;
  ++counters.instructions;
  return next;
}

uint64_t Hart::run_quietly(uint64_t limit) {
  uint64_t steps = 0;
  eventful = read_timing = false;
  while (steps < limit && !eventful) {
    try {
      // One instruction waits for the last only through `address`, which stays in a register.
      for (uint64_t address = pc; steps < limit && !eventful; pc = address) {
        ++steps;
        Predecoded& d = fetch(address);
        if (record) record->insn = d.insn;
        address = execute(d, address + isa::length_of(memory[address - memory_base]));
        if (record) record_write(d);
      }
    } catch (const Trap& trap) {
      if (record) record->trap = trap;
      enter_trap(static_cast<uint64_t>(trap.cause), trap.value);
    } catch (const FarWait&) {
      return steps - 1;
    }
  }
  return steps;
}

}  // namespace weft::iss
