// Seeded random programs, dense in hazards, drawn from the instruction table.
#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace weft::random {

struct Options {
  uint64_t seed = 1;
  unsigned length = 1000;  // random instructions, each with what sets up its operands

  // Regular expressions for a whole mnemonic. Setting up always uses RV64I, Zicsr, fld, flw,
  // vsetvli, unmasked vle*.v and, for an indexed access, vand.vx.
  std::string include = ".*";
  std::string exclude{};

  // Adds faults and illegal instructions, with a handler that resumes or skips them.
  bool traps = false;

  // Leaves out what the specification lets machines differ in, and writes every result to standard
  // output. The machine must then have exactly `vlen`.
  bool portable = false;

  unsigned vlen = 4096;       // the longest that the program may meet
  uint64_t memory = 4 << 20;  // with traps: the machine's, so as to run into its end
};

struct Program {
  std::string assembly;                   // a `main` that exits with 0
  std::map<size_t, std::string> records;  // what a portable program's output holds at each offset
};

// Throws std::invalid_argument if an expression is malformed or leaves no instruction.
Program generate(const Options& options);

}  // namespace weft::random
