// A tile's memory and registers, reached through a simulator process.
#pragma once

#include <chrono>
#include <optional>
#include <span>

#include "weft/process.h"
#include "weft/protocol.h"
#include "weft/registers.h"

namespace weft {

// Every method throws Error if the device reports a failure or is lost.
class Tile {
 public:
  explicit Tile(const Process::Command& simulator);
  ~Tile();

  void read(uint64_t address, std::span<std::byte> data);
  void write(uint64_t address, std::span<const std::byte> data);

  template <typename T>
  T load(uint64_t address) {
    T value{};
    read(address, std::as_writable_bytes(std::span(&value, 1)));
    return value;
  }

  template <typename T>
  void store(uint64_t address, const T& value) {
    write(address, std::as_bytes(std::span(&value, 1)));
  }

  uint64_t get(Register id) { return load<uint64_t>(registers::address(id)); }
  void set(Register id, uint64_t value) { store(registers::address(id), value); }

  // Lets the tile run, and returns whether it then asks for attention.
  bool run(uint64_t max_cycles, std::chrono::microseconds slice);

  [[nodiscard]] bool connected() const { return socket_.get() >= 0; }
  [[nodiscard]] double cpu_seconds() const { return process_->cpu_seconds(); }

 private:
  template <typename Request>
  auto send(const Request& request);

  FileDescriptor socket_;
  std::optional<Process> process_;
};

}  // namespace weft
