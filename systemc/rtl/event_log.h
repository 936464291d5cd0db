// Writes an Event for each step of the lockstep check's model.
#pragma once

#include <array>
#include <deque>
#include <fstream>
#include <span>
#include <string>
#include <vector>

#include "weft/event.h"
#include "weft/isa.h"
#include "weft/iss.h"

namespace weft {

class EventLog {
 public:
  // Throws std::runtime_error if the file cannot be made.
  EventLog(const std::string& path, unsigned vlen);

  // Takes what Lockstep::Observer does, and an event with the fields that only the RTL knows.
  void add(Event event, const iss::Step& step, const iss::Model& model,
           std::span<const uint64_t> in_flight);

 private:
  [[nodiscard]] uint32_t ages_of(std::span<const uint64_t> in_flight) const;
  void describe_elements(Event& event, const isa::Decoded& decoded, const iss::Step& step,
                         std::span<const uint8_t> registers) const;

  std::ofstream file_;
  // The model has already stepped, so these keep the operands from before.
  std::array<uint64_t, 32> x_{};
  std::vector<uint8_t> v0_;
  std::deque<uint64_t> vector_pcs_;  // newest first
};

}  // namespace weft
