#include "systemc/check/origin.h"

#include <fmt/core.h>

#include "weft/lockstep.h"
#include "weft/vector_layout.h"

namespace weft::check {

std::string Origin::describe() const {
  std::string text = fmt::format("pc {:#x}, {}", pc, isa::disassemble(insn, pc));
  const isa::Instruction* row = isa::decode(insn).row;
  if (row && row->is_vector()) {
    const std::string type = isa::Vtype{vtype}.vill() ? "vill" : isa::vtype_name(vtype);
    text += fmt::format(" ({}; vl {})", type, vl);
  }
  return text;
}

void Origin::fail(const std::string& difference) const {
  throw Mismatch(fmt::format("mismatch at {}, cycle {}: {}", describe(), cycle, difference));
}

void fail(const std::string& difference) { throw Mismatch("mismatch: " + difference); }

}  // namespace weft::check
