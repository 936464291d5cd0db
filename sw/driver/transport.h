// The way to a tile: a simulator's socket, or a board's serial port.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <span>

#include "weft/recording.h"

namespace weft {

// Every method throws Error if the device reports a failure or is lost.
class Transport {
 public:
  virtual ~Transport() = default;

  // These take effect in order, at the latest in the next flush(). Until that has returned, or
  // anything has thrown, a read's `data` must stay where it is.
  virtual void read(uint64_t address, std::span<std::byte> data) = 0;
  virtual void write(uint64_t address, std::span<const std::byte> data) = 0;
  virtual void flush() = 0;

  // Gives the tile time to ask for attention, for at most about `slice`. A simulator advances only
  // for this, by at most `max_cycles`, in its turn among the reads and writes. A board runs all the
  // time, and this may return at once.
  virtual void advance(uint64_t max_cycles, std::chrono::microseconds slice) = 0;

  // As protocol::Client::record. A board records nothing.
  virtual void record(const Recording& /*recording*/, const Receiver& /*receiver*/) {}

  [[nodiscard]] virtual bool connected() const = 0;
  [[nodiscard]] virtual double simulator_cpu_seconds() const = 0;
};

}  // namespace weft
