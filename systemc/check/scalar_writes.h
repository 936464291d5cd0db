// Pairs the scalar core's register writes and stores with the model's. Either may come first.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "systemc/check/origin.h"

namespace weft::check {

struct ScalarWrite {
  enum class Space : uint8_t { X, F, Memory };

  Space space;
  uint64_t place;  // a register's index, or a word's address
  uint64_t data;   // zero in the bytes that are not written
  uint8_t strobe = 0xff;

  bool operator==(const ScalarWrite&) const = default;
};

class ScalarWrites {
 public:
  void expect(const ScalarWrite& write, const Origin& origin);
  void observe(const ScalarWrite& write, uint64_t cycle);

  // Compares the oldest writes to each place, where both sides have one.
  void compare();

  // After compare(): removes the RTL's next write to an x register, whatever its value.
  std::optional<uint64_t> take_x(unsigned index);

  // Fails if the RTL made a write before `cycle` that the model has not made.
  void require_expected(uint64_t cycle) const;
  // Fails if the model made a write that the RTL has not made.
  void require_observed() const;

 private:
  struct Expected {
    ScalarWrite write;
    Origin origin;
  };
  struct Observed {
    ScalarWrite write;
    uint64_t cycle;
  };

  // Oldest first, and a handful at most.
  std::vector<Expected> expected_;
  std::vector<Observed> observed_;
};

}  // namespace weft::check
