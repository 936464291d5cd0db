// A tile's memory and registers, on any target.
#pragma once

#include <chrono>
#include <memory>
#include <span>
#include <string_view>

#include "transport.h"
#include "weft/device.h"
#include "weft/registers.h"

namespace weft {

// Every method throws Error if the device reports a failure or is lost.
//
// A round trip is slow: to a board, a millisecond or more. So writes, and reads that are only
// requested, may wait for the next flush(). Every method that returns something flushes.
class TilePort {
 public:
  // Identifies the tile, and leaves its core in reset.
  TilePort(std::string_view target, const DeviceOptions& options);

  // One tile of the same mesh. A far address means the same to all of them.
  [[nodiscard]] TilePort of_mesh(unsigned index) const;

  [[nodiscard]] const Config& config() const { return config_; }
  // What its messages start with: "tile 3: ", or nothing if it is the only one.
  [[nodiscard]] std::string label() const;

  void write(uint64_t address, std::span<const std::byte> data) {
    transport_->write(global(address), data);
  }

  template <typename T>
  void store(uint64_t address, const T& value) {
    write(address, std::as_bytes(std::span(&value, 1)));
  }

  void set(Register id, uint64_t value) { store(registers::address(id), value); }

  void request(uint64_t address, std::span<std::byte> data) {
    transport_->read(global(address), data);
  }

  template <typename T>
  void request_value(uint64_t address, T& value) {
    request(address, std::as_writable_bytes(std::span(&value, 1)));
  }

  void flush() { transport_->flush(); }

  // Throws Fault if the memory has found a double error, in this access or before.
  void read(uint64_t address, std::span<std::byte> data);
  void check_memory();

  // In a simulator's RAM. Throws Error if there is no such bit.
  void flip(uint64_t address, unsigned bit);

  template <typename T>
  T load(uint64_t address) {
    T value{};
    request_value(address, value);
    flush();
    return value;
  }

  uint64_t get(Register id) { return load<uint64_t>(registers::address(id)); }
  Counters counters();

  struct State {
    bool attention = false;  // if so, the rest stands still
    bool paused = false;
    uint64_t pc = 0;
    uint64_t cycles = 0;
  };

  void advance(uint64_t max_cycles, std::chrono::microseconds slice) {
    transport_->advance(max_cycles, slice);
  }

  // Also checks the memory.
  State state();

  void record(const Recording& recording, const Receiver& receiver) {
    transport_->record(recording, receiver);
  }

  [[nodiscard]] bool connected() const { return transport_->connected(); }
  [[nodiscard]] double cpu_seconds() const { return transport_->simulator_cpu_seconds(); }

 private:
  void identify(std::string_view target);
  [[nodiscard]] uint64_t global(uint64_t address) const;

  std::shared_ptr<Transport> transport_;
  Config config_;
  bool is_board_;
  unsigned index_ = 0;
};

}  // namespace weft
