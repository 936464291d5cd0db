// A tile in a simulator process.
#pragma once

#include <optional>

#include "transport.h"
#include "weft/process.h"
#include "weft/protocol.h"

namespace weft {

class SimulatorTransport final : public Transport {
 public:
  explicit SimulatorTransport(const Process::Command& simulator);
  ~SimulatorTransport() override;

  void read(uint64_t address, std::span<std::byte> data) override;
  void write(uint64_t address, std::span<const std::byte> data) override;
  void flush() override;
  void advance(uint64_t max_cycles, std::chrono::microseconds slice) override;
  void record(const Recording& recording, const Receiver& receiver) override;

  [[nodiscard]] bool connected() const override { return socket_.get() >= 0; }
  [[nodiscard]] double simulator_cpu_seconds() const override { return process_->cpu_seconds(); }

 private:
  void send(const auto& request);

  FileDescriptor socket_;
  protocol::Client client_{-1};
  std::optional<Process> process_;
};

}  // namespace weft
