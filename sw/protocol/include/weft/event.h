// What a simulator in lockstep logs of each instruction, for `weft fuzz` to count coverage from.
#pragma once

#include <cstdint>

namespace weft {

// A log is an array of these, in program order. Operands are as the instruction found them.
struct Event {
  uint64_t pc = 0;
  uint64_t cycle = 0;
  uint64_t rs1 = 0, rs2 = 0;  // the x registers that its fields name
  uint64_t result = 0;        // in an x or f register
  uint64_t vtype = 0;
  uint32_t insn = 0;
  uint32_t vl = 0, vstart = 0;
  // Bit i: the RTL had yet to complete the (i + 1)th event before this one that has `is_vector`.
  uint32_t in_flight = 0;

  bool trapped = false;
  bool is_vector = false;  // and legal
  bool stalled = false;    // part of the vector unit was held back when it retired

  // Of the elements from vstart to vl, under the mask or vcompress's selector.
  bool any_active = false;
  bool last_active = false;

  bool ones_past_vl = false;     // in the mask that vcpop or vfirst reads
  bool repeats_address = false;  // an ordered scatter stored to one address twice
};

}  // namespace weft
