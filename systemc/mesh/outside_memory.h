// The memory beyond a mesh: its bytes, and when a burst's words cross its one bus.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "weft/config.h"
#include "weft/zeroed.h"

namespace weft {

class OutsideMemory {
 public:
  explicit OutsideMemory(const Config& config)
      : size_(config.outside),
        latency_(config.outside_latency),
        bandwidth_(config.outside_bandwidth),
        bytes_(make_zeroed<std::byte>(size_)) {}

  // Null beyond its end, where no burst can straddle.
  std::byte* at(uint32_t offset) { return offset < size_ ? bytes_.get() + offset : nullptr; }

  // Latencies overlap, but reads and writes share the bandwidth. Returns the cycle by which the
  // next word of a burst that began in cycle `asked` has crossed.
  uint64_t transfer_word(uint64_t asked) {
    bus_bytes_ = std::max(bus_bytes_, (asked + latency_) * bandwidth_) + sizeof(uint64_t);
    return (bus_bytes_ - 1) / bandwidth_;
  }

 private:
  uint64_t size_, latency_, bandwidth_;
  Zeroed<std::byte> bytes_;
  uint64_t bus_bytes_ = 0;  // when the bus is free, in the bytes that it could have moved by then
};

}  // namespace weft
