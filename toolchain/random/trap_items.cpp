// The trap handlers, and items that trap.
#include "toolchain/random/builder.h"

namespace weft::random {
namespace {

// Skips the instruction, or up to t5 times resumes it after the element that faulted. A fetch
// that faults goes on at t6.
constexpr std::string_view machine_handler = R"(.balign 4
trap:
  csrr gp, mtval
  csrr gp, mcause; bltz gp, interrupt
  addi s9, s9, 1
  addi gp, gp, -1; mv tp, t6; beqz gp, 3f
  csrr gp, mstatus; andi gp, gp, 0x600; beqz gp, 2f
  beqz t5, 1f
  addi t5, t5, -1
  csrr gp, vstart; addi gp, gp, 1; csrw vstart, gp
  mret
1:
  csrrwi gp, vstart, 0
2:
  csrr tp, mepc
  lbu gp, (tp); andi gp, gp, 3; sltiu gp, gp, 3; slli gp, gp, 1
  addi tp, tp, 4; sub tp, tp, gp
3:
  csrw mepc, tp
  mret)";

// The same for SIGILL under Linux, whose ucontext has the pc at byte 176, and then x1 to x31.
constexpr std::string_view signal_handler = R"(on_signal:
  ld t0, 176(a2); addi t0, t0, 4; sd t0, 176(a2)
  addi s9, s9, 1; sd s9, 176 + 8 * 25(a2)
  ret
  .pushsection .rodata
  .balign 8
signal_action:
  .quad on_signal, 4, 0  # SA_SIGINFO
  .popsection)";

// Jumps to the next label 1 under Linux, where rt_sigaction works.
constexpr std::string_view catch_signal =
    "li a0, 4; lla a1, signal_action; li a2, 0; li a3, 8; li a7, 134; ecall; beqz a0, 1f\n  ";

}  // namespace

void Builder::install_handler() {
  if (portable_) return line("{}lla t6, trap; csrrw s10, mtvec, t6\n1:", catch_signal);
  line("lla t6, {}; csrrw s10, mtvec, t6", dice_.percent(50) ? "trap" : "vectors + 1");
  line("li a0, {:#x}; lla a1, edge; call copy_edge", memory_end() - edge_bytes);
  enable_interrupts();
}

void Builder::remove_handler() {
  if (portable_) return line("beqz s10, 1f; csrw mtvec, s10; 1:");
  line("csrw mie, zero; csrw mtvec, s10");
  line("lla a0, edge; li a1, {:#x}; call copy_edge", memory_end() - edge_bytes);
}

void Builder::handlers() {
  line("{}", machine_handler);
  interrupt_handler();
  if (portable_) return line("{}", signal_handler);
  line(R"(copy_edge:
  addi a2, a0, {0}
1:
  ld a3, (a0); sd a3, (a1); addi a0, a0, 8; addi a1, a1, 8; bne a0, a2, 1b
  ret
  .comm edge, {0}, 8)",
       edge_bytes);
}

// One that is harmless whether or not it traps.
void Builder::harmless_instruction() {
  const auto& families = repertoire_.groups[dice_.one_of({Fp, Vector, Vector})];
  if (families.empty()) return;
  const Row& row = draw(families);
  if (!row.is_vector()) return emit(encode(row));
  if (!affordable(beats({&row, vtype_, false}, vl_))) return;
  if (const auto vector = draw_operands(row, {})) emit(vector->decoded.insn);
}

void Builder::vill_item() {
  line("csrr s7, vl");
  // A machine may support e64 at mf2, and e16 at mf8.
  const bool too_wide = !portable_ && dice_.percent(40);
  line("li t6, {}; vsetvl zero, s7, t6",
       too_wide ? dice_.one_of({0x1f, 0x0d, 0x16, 0x1e})
                : dice_.one_of({4, 0x20, 1LL << dice_.between(8, 62), INT64_MIN}));
  const auto& accesses = repertoire_.groups[VectorAccess];
  if (portable_ || accesses.empty() || dice_.percent(70)) {
    harmless_instruction();
  } else if (const auto vector = draw_operands(draw(accesses), {})) {
    point(vector->decoded.rs1, 3, 0, false);  // whole registers move even now
    emit(vector->decoded.insn);
  }
  line("vsetvli zero, s7, {}", isa::vtype_name(vtype_.bits));
}

void Builder::illegal_operands_item() {
  const auto& families = repertoire_.groups[dice_.one_of({VectorAccess, Vector, Vector})];
  if (families.empty()) return;
  const Row& row = draw(families);
  // One register away from a legal choice, so that a single rule is all that forbids it.
  const auto legal = draw_operands(row, {});
  for (int attempt = 0; attempt < 20; ++attempt) {
    uint32_t insn = encode(row);
    if (legal) {
      const isa::Operand& operand = *dice_.pick(row.operands());
      if (operand.kind != isa::Kind::V && operand.kind != isa::Kind::Mask) continue;
      const isa::Group& near = dice_.percent(50) ? legal->layout.vd : legal->layout.vs2;
      const int64_t value =
          dice_.one_of({0, operand.extract(insn), near.first + dice_.below(near.registers + 1)});
      insn = with(legal->decoded.insn, operand, value);
    }
    const isa::Decoded decoded = isa::decode(insn);
    if (isa::vector_layout(decoded, vtype_)) continue;
    emit(insn);
    record(decoded);
    return;
  }
}

void Builder::trap_item() {
  switch (portable_ ? dice_.below(7) : dice_.below(15)) {
    case 0: return vill_item();
    case 7:
      line("csrwi frm, {}", dice_.between(5, 7));
      harmless_instruction();
      line("csrwi frm, {}", dice_.below(5));
      break;
    case 8:
      line("csrwi vstart, {}", dice_.between(1, 31));
      harmless_instruction();
      line("csrwi vstart, 0");
      break;
    case 9:
      line("li t6, {:#x}; csrc mstatus, t6", dice_.one_of({0x6000, 0x600}));
      if (dice_.percent(70)) {
        harmless_instruction();
      } else {
        line("csrr t6, {}",
             dice_.pick(std::array{"fflags", "frm", "fcsr", "vstart", "vxsat", "vxrm", "vcsr", "vl",
                                   "vtype", "vlenb", "mstatus"}));
      }
      line("li t6, 0x2200; csrs mstatus, t6");
      break;
    case 10:
      line("{}", dice_.pick(std::array{"ecall", ".insn 0x00100073  # ebreak", "c.ebreak",
                                       "csrr t6, 0x7c0", "csrw vl, t6", "csrsi cycle, 1"}));
      break;
    case 11:
      line("li s7, {:#x}; lla t6, 1f; jr s7; 1:",
           dice_.one_of({0, -2, memory_end(), memory_base - 2, memory_base + (1LL << 32)}));
      break;
    case 12:
    case 13:
    case 14: {
      // One bit away from an instruction.
      uint32_t word = 0;
      do {
        word = encode(dice_.pick(isa::instructions()));
        word ^= 1U << dice_.between(2, 31);
      } while (isa::decode(word).row || (word & 0x1f) == 0x1f);
      emit(isa::trim(word));
      break;
    }
    default: illegal_operands_item();
  }
}

}  // namespace weft::random
