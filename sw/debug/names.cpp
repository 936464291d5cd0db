#include "sw/debug/names.h"

#include <algorithm>

#include "sw/monitor/mailbox.h"
#include "weft/functions.h"
#include "weft/isa.h"
#include "weft/registers.h"

namespace weft::debug {

Names::Names(const Program& program, const Config& config)
    : program_(program), monitor_(memory_base + config.memory - MONITOR_BYTES), sources_(program) {}

const Names::Entry& Names::operator[](const Sample::Instruction& instruction) {
  const auto [place, is_new] = entries_.try_emplace(instruction);
  Entry& entry = place->second;
  if (!is_new) return entry;
  const uint64_t pc = instruction.pc;
  if (instruction.bits != 0) entry.assembly = isa::disassemble(instruction.bits, pc);
  const auto function = program_.function_at(pc);
  entry.function = function                        ? source_name(function->first)
                   : pc - monitor_ < MONITOR_BYTES ? "(monitor)"
                                                   : "(no symbol)";
  entry.line = sources_.find(pc);
  return entry;
}

std::string stall_name(uint8_t stall) {
  if (stall >= registers::stalls.size()) return "FP busy";
  std::string name(registers::stalls[stall].name);
  std::ranges::replace(name, '_', ' ');
  return name;
}

}  // namespace weft::debug
