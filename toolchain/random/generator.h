// Seeded random programs, dense in hazards, drawn from the instruction table.
#pragma once

#include <cstdint>

#include "toolchain/random/program.h"
#include "toolchain/random/repertoire.h"
#include "weft/config.h"
#include "weft/isa.h"

namespace weft::random {

struct Options {
  Config machine;
  uint64_t seed = 1;
  unsigned length = 1000;  // random instructions, each with what sets up its operands

  // Adds faults and illegal instructions, with a handler that resumes or skips them, and, unless
  // the program is portable, interrupts.
  bool traps = false;
};

Program generate(const Repertoire& repertoire, const Options& options);

// Whether a program's vector instruction only sets up operands, and was not drawn at random. Those
// that set up have t6 as their scalar operand, and no others do.
bool is_set_up(const isa::Decoded& decoded);

bool starts_interrupt_handler(const isa::Decoded& decoded);

}  // namespace weft::random
