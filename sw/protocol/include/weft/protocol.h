// The framed protocol between the host driver and a device.
//
// A frame is a byte for its kind, the payload's length in four bytes, and the payload. Numbers are
// little-endian. The host sends a Batch, whose payload is frames of these kinds:
//
//   Read     address:8 length:8
//   Write    address:8 bytes
//   Wait     max_cycles:8 microseconds:8
//   Record   a weft::Recording
//
// The reply Done has the bytes of all its Reads, joined. The first failure ends a batch.
//
// Any number of Data frames may come before a reply. Their payload is a channel:8 and its bytes.
// The reply Failed carries a message in place of a result. Addresses are those of the tile's AXI
// port: its memory, and the registers of rtl/host/registers.toml.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <stdexcept>
#include <string_view>
#include <utility>
#include <vector>

#include "weft/recording.h"

namespace weft::protocol {

// The driver starts a simulator with its end of the link open as this descriptor.
inline constexpr int simulator_fd = 3;

// The most bytes that the Reads, or the Writes, of one frame move.
inline constexpr size_t max_transfer = 64 * 1024;

struct Progress {
  bool attention = false;  // the tile's attention line is high
  uint64_t cycles = 0;     // clock cycles that passed in this call
};

// A tile, as the device's end of the link sees it. To report a bus error, a deadlock or a lockstep
// mismatch, throw any std::exception: the host gets its text, and the link stays usable.
class Target {
 public:
  virtual ~Target() = default;

  // Memory takes any address and length. A register is accessed whole.
  virtual void read(uint64_t address, std::span<std::byte> data) = 0;
  virtual void write(uint64_t address, std::span<const std::byte> data) = 0;

  // Runs until attention is high (for no cycle if it is already), or for max_cycles.
  virtual Progress run(uint64_t max_cycles) = 0;
};

// Gathers what a simulator records into Data frames. A host that reads slowly holds it back.
class Outbox {
 public:
  explicit Outbox(int fd) : fd_(fd) {}

  // Bytes that fit one frame are not split.
  void put(Channel channel, std::span<const std::byte> data);
  void put(Channel channel, std::string_view text) { put(channel, std::as_bytes(std::span(text))); }
  void flush();

 private:
  int fd_;
  std::map<Channel, std::vector<std::byte>> unsent_;
};

// Carries out a Record request. The outbox lasts as long as the link.
using Recorder = std::function<void(const Recording&, Outbox&)>;

// Answers requests on `fd` until the host closes it. A Wait becomes calls of Target::run, sized so
// that its time slice is kept.
void serve(Target& target, int fd, const Recorder& recorder = {});

// The device answered a request with this message.
class Failure : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The other end went away or sent something that is no frame.
class LinkError : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The host's end of the link. It does not own `fd`.
//
// A round trip costs far more than a small request, so requests wait for flush(), or until a batch
// is full. A read's `data` must stay where it is until then, or until a call has thrown.
class Client {
 public:
  explicit Client(int fd) : fd_(fd) {}

  // Any length: long transfers are split.
  void read(uint64_t address, std::span<std::byte> data);
  void write(uint64_t address, std::span<const std::byte> data);

  // Ends at attention, after max_cycles, or soon after `slice` of wall-clock time.
  void wait(uint64_t max_cycles, std::chrono::microseconds slice);

  // Cycles are counted from here on.
  void record(const Recording& recording, Receiver receiver);

  void flush();

 private:
  void queue(std::span<const std::byte> frame, std::span<std::byte> answer = {});

  int fd_;
  Receiver receiver_;
  std::vector<std::byte> batch_;
  std::vector<std::span<std::byte>> answers_;
  size_t answer_bytes_ = 0;
};

}  // namespace weft::protocol
