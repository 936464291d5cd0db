// Timer and software interrupts, which change nothing that the items can see.
#include "toolchain/config/clint.h"
#include "toolchain/random/builder.h"

namespace weft::random {
namespace {

constexpr int64_t msip = CLINT_MSIP, mtimecmp = CLINT_MTIMECMP, mtime = CLINT_MTIME;
constexpr int software_and_timer = 0x88;  // in mie

}  // namespace

// Each interrupt sets the timer to a delay that is a hash of the time. A polynomial would not do:
// its low bits can settle at a delay of zero, and leave the program no cycle.
void Builder::interrupt_handler() {
  line(R"(.balign 64
vectors:
  .option push; .option norvc
  j trap; .rept 7; j interrupt; .endr
  .option pop)");
  line(R"(interrupt:
  csrr gp, mip
  csrr gp, mcause
  li tp, {:#x}; sw zero, (tp)
  li tp, {:#x}; ld gp, (tp)
  li tp, 0x9e3779b97f4a7c15; mul tp, tp, gp; srli tp, tp, 53; andi tp, tp, {:#x}; add gp, gp, tp
  li tp, {:#x}; sd gp, (tp)
  mret)",
       msip, mtime, dice_.one_of({0x1ff, 0x7ff, 0x7ff}), mtimecmp);
}

void Builder::enable_interrupts() {
  line("li t6, {:#x}; sd zero, (t6); li t6, {:#x}; csrw mie, t6; csrsi mstatus, 8", mtimecmp,
       software_and_timer);
}

void Builder::interrupt_item() {
  const auto timer_soon = [&] {
    line("rdtime s7; addi s7, s7, {}; li t6, {:#x}; sd s7, (t6)", dice_.below(60), mtimecmp);
  };
  const auto raise = [&] {
    dice_.percent(50) ? timer_soon() : line("li s7, 1; li t6, {:#x}; sw s7, (t6)", msip);
  };
  switch (nested_ ? 0 : dice_.below(6)) {
    case 1:
    case 2: {
      // It stays pending for a few items.
      const bool globally = dice_.percent(50);
      globally ? line("csrci mstatus, 8") : line("csrw mie, zero");
      raise();
      nested_items();
      globally ? line("csrsi mstatus, 8") : line("li t6, {:#x}; csrw mie, t6", software_and_timer);
      break;
    }
    case 3:
      line("csrci mstatus, 8");
      timer_soon();
      line("wfi");
      line("csrsi mstatus, 8");
      break;
    case 4:
      line("li {}, {:#x}", isa::x_name(x_[0]), dice_.one_of({msip, mtimecmp, mtime}));
      mislead_predictor(30);
      line("{1} t6, {2}({0})", isa::x_name(x_[0]), dice_.pick(std::array{"lw", "lwu", "ld", "lh"}),
           dice_.one_of({0, 0, 4}));
      break;
    default: raise();
  }
}

bool starts_interrupt_handler(const isa::Decoded& decoded) {
  constexpr int32_t mip = 0x344;
  return decoded.op == isa::Op::Csrrs && decoded.imm == mip && isa::x_name(decoded.rd) == "gp";
}

}  // namespace weft::random
