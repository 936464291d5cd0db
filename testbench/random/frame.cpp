// What surrounds the items: set-up, trap handlers, data, and a portable program's log.
#include "testbench/random/builder.h"
#include "weft/config.h"

namespace weft::random {
namespace {

// Skips the instruction, or up to t5 times resumes it after the element that faulted.
constexpr std::string_view machine_handler = R"(
  .balign 4
trap:
  addi s9, s9, 1
  csrr t6, mstatus
  andi t6, t6, 0x600
  beqz t6, 2f
  beqz t5, 1f
  addi t5, t5, -1
  csrr t6, vstart
  addi t6, t6, 1
  csrw vstart, t6
  mret
1:
  csrrwi t6, vstart, 0
2:
  csrr t6, mepc
  csrw mscratch, t6
  lbu t6, (t6)
  andi t6, t6, 3
  sltiu t6, t6, 3
  csrrw t5, mscratch, t5
  addi t5, t5, 4
  sub t5, t5, t6
  sub t5, t5, t6
  csrw mepc, t5
  csrr t5, mscratch
  mret
)";

// The same for SIGILL under Linux, whose ucontext has the pc at byte 176, and then x1 to x31.
constexpr std::string_view signal_handler = R"(
on_signal:
  ld t0, 176(a2)
  addi t0, t0, 4
  sd t0, 176(a2)
  addi s9, s9, 1
  sd s9, 176 + 8 * 25(a2)
  ret

  .data
  .balign 8
signal_action:
  .quad on_signal, 4, 0  # SA_SIGINFO
)";

// Jumps to the next label 1 under Linux, where rt_sigaction works.
constexpr std::string_view catch_signal = R"(  li a0, 4
  lla a1, signal_action
  li a2, 0
  li a3, 8
  li a7, 134
  ecall
  beqz a0, 1f
)";

}  // namespace

void Builder::prologue() {
  program_.assembly =
      fmt::format("# Random program, seed {}\n  .globl main\nmain:\n", options_.seed);
  line("mv s11, sp");
  line("lla t3, arena + {}", arena_bytes() / 2);
  line("lla s8, constants");
  for (const char* name : {"t5", "s9", "s10"}) line("li {}, 0", name);
  if (options_.traps) {
    if (options_.portable) program_.assembly += catch_signal;
    line("lla t6, trap");
    line("csrrw s10, mtvec, t6");
    program_.assembly += "1:\n";
  }
  if (options_.traps && !options_.portable) {
    line("li a0, {:#x}", memory_base + options_.memory - edge_bytes);
    line("lla a1, edge");
    line("call copy_edge");
  }
  line("vsetvli t6, zero, e64, m8, ta, ma");
  for (unsigned i = 0; i < 32; i += 8) refresh({i, 8, 3, 3}, i >= 16);
  for (unsigned i = 0; i < 32; ++i) load_constant(isa::Kind::F, i, 2 + i % 2);
  for (unsigned i = 1; i < 23; i = std::max(i + 1, 5U)) load_constant(isa::Kind::X, i, 0);
  choose_registers();
  vset_item(vsetvli(), draw_vtype());
}

void Builder::epilogue() {
  program_.assembly += "# The end\n";
  if (options_.traps) {
    line("beqz s10, 1f");
    line("csrw mtvec, s10");
    program_.assembly += "1:\n";
  }
  if (options_.portable) {
    program_.records[log_bytes_] = "the arena at the end";
    for (const auto& [label, bytes] :
         {std::pair<const char*, size_t>{"results", log_bytes_}, {"arena", arena_bytes()}}) {
      line("li a0, 1");
      line("lla a1, {}", label);
      line("li a2, {}", bytes);
      line("call write");
    }
  } else {
    if (options_.traps) {
      line("lla a0, edge");
      line("li a1, {:#x}", memory_base + options_.memory - edge_bytes);
      line("call copy_edge");
    }
    // Loading the arena shows the lockstep check any stores that landed out of order.
    line("lla a0, arena");
    line("li a1, {}", arena_bytes() / 8);
    program_.assembly += R"(1:
  vsetvli a2, a1, e64, m8, ta, ma
  vle64.v v8, (a0)
  sub a1, a1, a2
  slli a2, a2, 3
  add a0, a0, a2
  bnez a1, 1b
  csrr a0, fcsr
  csrr a0, vcsr
)";
  }
  line("li a0, 0");
  line("tail _exit");
}

void Builder::handlers() {
  if (!options_.traps) return;
  program_.assembly += machine_handler;
  if (options_.portable) {
    program_.assembly += signal_handler;
    return;
  }
  program_.assembly += fmt::format(R"(
copy_edge:
  addi a2, a0, {0}
1:
  ld a3, (a0)
  sd a3, (a1)
  addi a0, a0, 8
  addi a1, a1, 8
  bne a0, a2, 1b
  ret

  .comm edge, {0}, 8
)",
                                   edge_bytes);
}

void Builder::data() {
  dice_ = Dice(~options_.seed);  // the same at any length, so that a failure can be bisected
  const auto word = [&](int64_t table) {
    if (table == Doubles) return dice_.floating(64);
    const int width = table == Singles ? 32 : 8 << dice_.below(4);
    uint64_t value = 0;
    for (int at = 0; at < 64; at += width) {
      value |= (table == Singles ? dice_.floating(32) : dice_.integer(width)) << at;
    }
    return value;
  };
  // A prime number of words, repeated, keeps the file short without lining up with any register.
  const auto fill = [&](int64_t bytes, int64_t table) {
    constexpr int64_t period = 251;
    const auto words = [&](int64_t count) {
      for (; count > 0; --count)
        line(".quad {:#x}", word(table == Tables ? dice_.below(Tables) : table));
    };
    line(".rept {}", bytes / 8 / period);
    words(period);
    line(".endr");
    words(bytes / 8 % period);
  };
  // QEMU 10.0 aborts on a fault-only-first load that crosses a page. So aligned, none does.
  program_.assembly += "\n  .data\n  .balign 4096\narena:\n";
  fill(arena_bytes(), Tables);
  program_.assembly += "constants:\n";
  for (const Table table : {Integers, Singles, Doubles}) fill(table_bytes(), table);
  if (options_.portable) line(".comm results, {}, 8", log_bytes_);
}

// Logs the instruction's result and the CSRs that it may change, and clears the flags.
void Builder::record(const isa::Decoded& decoded, const isa::Group& vd) {
  if (!options_.portable) return;
  const std::string what = fmt::format("item {}, {} ({})", items_, isa::disassemble(decoded.insn),
                                       isa::vtype_name(vtype_.bits));
  const auto field = [&](std::string_view name, size_t bytes) {
    program_.records[log_bytes_] = fmt::format("{}: {}", what, name);
    line("lla t6, results + {}", log_bytes_);
    log_bytes_ += bytes;
  };
  field("fflags, vxsat, the count of traps and vl, in 16 bits each", 8);
  line("csrrwi s7, fflags, 0; sh s7, 0(t6)");
  line("csrrwi s7, vxsat, 0; sh s7, 2(t6)");
  line("sh s9, 4(t6)");
  line("csrr s7, vl; sh s7, 6(t6)");
  const isa::Operand* rd = decoded.row->operand(isa::RoleRd);
  if (rd && rd->kind != isa::Kind::V) {
    field("the result", 8);
    line("{}{}, (t6)", rd->kind == isa::Kind::F ? "fsd f" : "sd x", decoded.rd);
  }
  for (unsigned i = vd.first; i < vd.first + vd.registers; ++i) {
    field(fmt::format("v{}", i), options_.vlen / 8);
    line("vs1r.v v{}, (t6)", i);
  }
}

}  // namespace weft::random
