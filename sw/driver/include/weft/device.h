// The host driver. docs/host-api.md has an example and the rules.
#pragma once

#include <array>
#include <bit>
#include <chrono>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <ranges>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "weft/config.h"
#include "weft/errors.h"
#include "weft/program.h"
#include "weft/recording.h"

namespace weft {

class Session;

// The performance counters by their names in the register map: "cycles", "flops" and so on.
using Counters = std::map<std::string, uint64_t>;

// Whether a target is a board: "uart:DEVICE".
inline bool is_board(std::string_view target) { return target.starts_with("uart:"); }

// lanes4 under the name "default". Unless it is changed, it also stands for any board's machine.
Config default_config();

struct DeviceOptions {
  Config config = default_config();
  bool check = false;                            // compare the RTL with the model in lockstep
  std::vector<std::filesystem::path> folders{};  // the program may open files under these alone
  std::array<int, 3> streams{0, 1, 2};           // its standard input, output and error
  uint64_t seed = 0;  // of the RTL's state at power-up and, unless it is 0, of random stalls
  std::filesystem::path events{};  // with `check`: where to log each instruction, for `weft fuzz`
  bool all_signals = false;        // build the RTL so that it can record Channel::Signals
  bool debuggable = false;         // a launch starts halted, and a trap halts it
  bool prefix = false;             // each line of output starts with its tile's number
};

// A buffer in the tiles is an array in each of them, at one address.
enum class Where { Tiles, Outside };

// A range of device memory, released when its last owner goes.
class Allocation {
 public:
  Allocation(std::shared_ptr<Session> session, size_t count, size_t element_bytes, Where where);
  Allocation(const Allocation&) = delete;
  Allocation& operator=(const Allocation&) = delete;
  ~Allocation();

  [[nodiscard]] uint64_t address() const { return address_; }
  [[nodiscard]] const Session* session() const { return session_.get(); }
  [[nodiscard]] size_t bytes() const { return bytes_; }
  void read(std::span<std::byte> data, unsigned tile) const;
  void write(std::span<const std::byte> data, std::optional<unsigned> tile) const;

 private:
  std::shared_ptr<Session> session_;
  uint64_t address_;
  size_t bytes_;
};

// An array in device memory. Copies name the same array.
template <typename T>
  requires std::is_trivially_copyable_v<T>
class Buffer {
 public:
  explicit Buffer(std::shared_ptr<const Allocation> memory) : memory_(std::move(memory)) {}

  [[nodiscard]] size_t size() const { return memory_->bytes() / sizeof(T); }
  [[nodiscard]] uint64_t address() const { return memory_->address(); }

  // Replaces the first data.size() elements, in one tile of a mesh or in all.
  void upload(std::span<const T> data, std::optional<unsigned> tile = {}) const {
    memory_->write(std::as_bytes(data), tile);
  }

  [[nodiscard]] std::vector<T> download(unsigned tile = 0) const {
    std::vector<T> data(size());
    memory_->read(std::as_writable_bytes(std::span(data)), tile);
    return data;
  }

 private:
  friend struct Argument;
  std::shared_ptr<const Allocation> memory_;
};

// One argument of a launch, as the calling convention has it in a register.
struct Argument {
  template <std::integral T>
  Argument(T value) : bits(sizeof(T) == 4 ? static_cast<int32_t>(value) : int64_t(value)) {}
  Argument(double value) : bits(std::bit_cast<uint64_t>(value)), is_fp(true) {}
  Argument(float value) : bits(~0ULL << 32 | std::bit_cast<uint32_t>(value)), is_fp(true) {}
  template <typename T>
  Argument(const Buffer<T>& buffer) : bits(buffer.address()), memory(buffer.memory_) {}

  uint64_t bits;
  bool is_fp = false;
  std::shared_ptr<const Allocation> memory{};  // of a buffer
};

// On a mesh: what the first tile returned, or the first exit code that is not 0.
struct Result {
  uint64_t a0 = 0;
  uint64_t fa0 = 0;
  Counters counters;
  bool from_tohost = false;  // a bare program's exit code, which in a test suite numbers the test

  // What the function returned, or main's exit code.
  template <typename T>
    requires std::integral<T> || std::same_as<T, float> || std::same_as<T, double>
  [[nodiscard]] T as() const {
    if constexpr (std::same_as<T, double>) {
      return std::bit_cast<double>(fa0);
    } else if constexpr (std::same_as<T, float>) {
      return std::bit_cast<float>(static_cast<uint32_t>(fa0));
    } else {
      return static_cast<T>(a0);
    }
  }
};

// How far a launch has come.
struct Progress {
  uint64_t cycles = 0;
  uint64_t pc = 0;
  bool stopped = false;  // for a system call or for good, which the host has yet to deal with
};

struct Limits {
  std::chrono::duration<double> time = std::chrono::duration<double>::max();  // of this wait
  uint64_t cycles = std::numeric_limits<uint64_t>::max();                     // since the launch

  // Called ten times a second, at each stop, and when a signal interrupts a read for the program.
  // What it throws ends the launch.
  std::function<void(const Progress&)> observer{};
};

// A function or a program in progress. It is stopped if it leaves scope unfinished.
class [[nodiscard]] Launch {
 public:
  explicit Launch(std::shared_ptr<Session> session, std::span<const Argument> arguments = {});
  Launch(Launch&&) = default;
  ~Launch();

  // Answers the program's system calls until it ends. Throws Fault, Timeout, Asleep or Error.
  Result wait(const Limits& limits);
  Result wait(std::chrono::duration<double> time) { return wait(Limits{.time = time}); }

  // Raises the program's software interrupt.
  void interrupt();

  // The rest is for a debuggable device. halt() makes a wait throw Halt: at once if the monitor
  // takes the program's interrupts, and otherwise at its next system call.
  void halt();

  // While it is halted: memory, in which the monitor's mailbox holds the registers.
  [[nodiscard]] uint64_t mailbox() const;
  void read(uint64_t address, std::span<std::byte> data) const;
  void write(uint64_t address, std::span<const std::byte> data) const;

 private:
  [[nodiscard]] Session& session() const;

  std::shared_ptr<Session> session_;  // empty once the launch has ended
  std::vector<Argument> arguments_;   // which keep their buffers until then
};

// One tile, or a mesh whose tiles all run each launch. Its simulator ends, or its port closes, when
// the device and all of its buffers and launches are gone.
class Device {
 public:
  // `target` is "rtl", "model", "iss" or "uart:DEVICE". An RTL configuration is built on first use.
  static Device open(std::string_view target, const DeviceOptions& options = {});

  // Replaces the program. Buffers stay.
  void load(Program program);
  void load(const std::filesystem::path& elf) { load(Program(elf)); }
  void load(const Object& object) { load(Program(object)); }

  // The contents are undefined.
  template <typename T>
  [[nodiscard]] Buffer<T> allocate(size_t count, Where where = Where::Tiles) {
    return Buffer<T>(std::make_shared<Allocation>(session_, count, sizeof(T), where));
  }

  template <std::ranges::contiguous_range Range>
  [[nodiscard]] auto upload(const Range& data, Where where = Where::Tiles) {
    auto buffer = allocate<std::ranges::range_value_t<Range>>(std::ranges::size(data), where);
    buffer.upload(data);
    return buffer;
  }

  // Calls a global function of the program with integers, floats, doubles and buffers.
  template <std::convertible_to<Argument>... Arguments>
  Launch launch(std::string_view function, const Arguments&... arguments) {
    return launch_with(function, std::vector<Argument>{Argument(arguments)...});
  }
  Launch launch_with(std::string_view function, std::span<const Argument> arguments);

  // Runs the program afresh from its entry point. argv[0] is added.
  Launch launch_main(const std::vector<std::string>& arguments = {});

  // Streams what a simulator records of each later launch to `receiver`, while it is waited for.
  void record(const Recording& recording, Receiver receiver);

  // The counts of the latest launch. Until it has ended, each is of a slightly later moment.
  // Those of a mesh are the sums over its tiles, but `cycles` is the largest.
  [[nodiscard]] Counters counters() const;
  [[nodiscard]] Counters counters(unsigned tile) const;

  // Turns a bit of a word in a simulator's memory, during a launch too. With error correction, bits
  // 64 to 71 are its check bits.
  void flip(uint64_t address, unsigned bit, unsigned tile = 0);

  [[nodiscard]] const Program& program() const;
  [[nodiscard]] const Config& config() const;
  [[nodiscard]] double simulator_cpu_seconds() const;

 private:
  explicit Device(std::shared_ptr<Session> session) : session_(std::move(session)) {}

  std::shared_ptr<Session> session_;
};

}  // namespace weft
