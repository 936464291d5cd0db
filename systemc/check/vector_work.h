// One vector instruction's effects, in the RTL and in the model. Either may be complete first.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "systemc/check/origin.h"

namespace weft::check {

struct VectorWork {
  struct Word {
    uint64_t place;  // an offset in the register file, or an address
    uint8_t strobe;
    uint64_t data;
  };

  // From the RTL.
  uint64_t sequence = 0;  // in dispatch order, from 1
  std::vector<Word> writes, stores;
  bool overtaken = false;  // it wrote a register byte after a younger instruction had
  bool complete = false;

  // From the model.
  bool retired = false;
  Origin origin;
  iss::Step::Destination destination;
  std::vector<uint8_t> before, after;  // of the destination
  std::vector<iss::Step::Store> expected_stores;

  // Records the model's step, and brings `registers` from before it to `updated`.
  void expect(const iss::Step& step, const Origin& step_origin, std::span<uint8_t> registers,
              std::span<const uint8_t> updated);

  // Throws Mismatch at the first element that differs.
  void compare(unsigned register_bytes) const;

 private:
  void compare_registers(unsigned register_bytes) const;
  void compare_stores() const;
};

}  // namespace weft::check
