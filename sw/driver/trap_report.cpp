#include "trap_report.h"

#include <fmt/format.h>

#include "call_frame.h"
#include "weft/isa.h"
#include "weft/overview.h"
#include "weft/source_map.h"

namespace weft {
namespace {

std::string_view cause_name(uint64_t cause) {
  switch (cause) {
    case FetchMisaligned: return "instruction address misaligned";
    case FetchFault: return "instruction access fault";
    case IllegalInstruction: return "illegal instruction";
    case Breakpoint: return "breakpoint";
    case LoadMisaligned: return "load address misaligned";
    case LoadFault: return "load access fault";
    case StoreMisaligned: return "store address misaligned";
    case StoreFault: return "store access fault";
    default: return "unknown trap";
  }
}

// A frame too big for memory steps over the guard.
bool is_stack_below_memory(const Mailbox& trap) {
  const uint64_t sp = trap.x[Sp];
  return sp != 0 && sp < memory_base && trap.value >= sp && trap.value < memory_base;
}

// Why a far address may have been refused.
std::string far_note(uint64_t address, const Config& config) {
  if (is_outside(address)) {
    return fmt::format("that is byte {} of outside memory, which has {} and takes no atomics",
                       static_cast<uint32_t>(address), config.outside);
  }
  if (const auto tile = tile_of(config, address);
      tile && weft_view_of(address) < WEFT_VIEW_OUTSIDE) {
    return fmt::format("that is {:#x} in tile {}", static_cast<uint32_t>(address), *tile);
  }
  return "that is in no tile of the mesh";
}

// A note that quotes the source line of an address, on a line of its own. Empty if it is unknown.
std::string source_note(const Program& program, uint64_t address) {
  SourceMap sources(program);
  const std::optional<SourceLine> line = sources.find(address);
  if (!line) return "";
  const std::string text = sources.text(*line);
  return "\nnote: at " + printable(line->name() + (text.empty() ? "" : ": " + text));
}

}  // namespace

std::string describe_trap(const Mailbox& trap, std::optional<uint32_t> instruction,
                          const Program& program, const Config& config, Overrun overrun) {
  if (trap.cause >> 63 != 0) {
    return fmt::format(
        "trap: a {} interrupt with no handler, at pc {}\n"
        "note: install one with weft_on_interrupt, from <weft/interrupts.h>",
        static_cast<uint8_t>(trap.cause) == TimerInterrupt ? "timer" : "software",
        program.describe(trap.pc));
  }
  std::string text = fmt::format("trap: {} (cause {}) at pc {}", cause_name(trap.cause), trap.cause,
                                 program.describe(trap.pc));
  if (trap.cause == IllegalInstruction) {
    text += fmt::format(": {:#010x}, {}", trap.value, isa::disassemble(trap.value, trap.pc));
  } else if (trap.cause != Breakpoint) {
    text += fmt::format(", address {:#018x}", trap.value);
  }
  if (instruction && trap.cause != IllegalInstruction) {
    text += "\nnote: the instruction is " + isa::disassemble(*instruction, trap.pc);
  }
  text += source_note(program, trap.pc);
  if (trap.cause == FetchFault) {
    text += "\nnote: the return address is " + program.describe(trap.x[Ra]);
    text += source_note(program, trap.x[Ra] - 1);
  }
  if (trap.cause == FetchFault || trap.cause == LoadFault || trap.cause == StoreFault) {
    text += fmt::format("\nnote: memory runs from {:#x} to {:#x}", memory_base,
                        memory_base + config.memory - 1);
    if (config.has_node() && weft_is_far(trap.value)) {
      text += fmt::format("\nnote: {}; a far access must be aligned", far_note(trap.value, config));
    }
  }
  if (is_stack_below_memory(trap)) {
    text += fmt::format("\nnote: the stack overflowed: sp is {:#x}", trap.x[Sp]);
  } else if (overrun != Overrun::None) {
    text += "\nnote: " + describe(overrun);
  }
  return text;
}

}  // namespace weft
