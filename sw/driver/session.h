// One open device: its program, and the launch in progress on all of its tiles.
#pragma once

#include <deque>
#include <optional>

#include "tile_session.h"
#include "weft/sample.h"

namespace weft {

class Session {
 public:
  Session(std::string_view target, const DeviceOptions& options);

  [[nodiscard]] const Config& config() const { return port_.config(); }
  [[nodiscard]] double simulator_cpu_seconds() const { return port_.cpu_seconds(); }

  // These throw Error if there is no such tile, and the second also while a launch is in progress.
  TileSession& tile(unsigned index);
  TilePort& idle_tile(unsigned index = 0);

  // Throws Error unless a debuggable launch is halted and the range lies in memory.
  TilePort& halted_tile(uint64_t address, uint64_t bytes);

  void load(Program program);
  [[nodiscard]] const Program& program() const;
  void record(const Recording& recording, Receiver receiver);
  uint64_t allocate(uint64_t count, uint64_t element_bytes, Where where);
  void release(uint64_t address);

  void start_function(std::string_view name, std::span<const Argument> arguments);
  void start_main(const std::vector<std::string>& arguments);
  Result wait(const Limits& limits);
  void interrupt();
  void halt();
  void abandon() noexcept;
  Counters counters();

 private:
  enum class Activity { None, Function, Main };

  // The device after some of its time.
  struct Look {
    uint64_t cycles = 0;  // from any start
    uint64_t pc = 0;
    std::vector<std::pair<unsigned, TilePort::State>> stopped{};  // and not parked
    bool stuck = false;  // nothing runs that could end a wait
  };

  const Program& idle_program();
  void copy_in(const Program& program);
  void reset_tiles();
  void start(const CallFrame& frame, Activity activity);
  void await_monitors();
  void start_recording();
  Look run(uint64_t max_cycles, std::chrono::microseconds slice);
  Look run_and_explain(uint64_t max_cycles, std::chrono::microseconds slice);
  void park(unsigned tile, Look& look);
  std::optional<Result> attend(Look& look);
  std::optional<Result> finish();
  [[nodiscard]] std::string describe_deadlock();
  [[nodiscard]] std::string where();

  HostFiles files_;
  TilePort port_;  // the first tile, and beyond 32 bits all of a mesh
  TileSession::Shared shared_;
  std::deque<TileSession> tiles_;
  bool ended_early_ = false;       // the last launch
  bool program_is_fresh_ = false;  // nothing has run since it was loaded
  Activity activity_ = Activity::None;
  std::optional<CallFrame> after_constructors_;
  bool interrupt_waits_ = false;  // for the constructors to end
  uint64_t first_cycle_ = 0;      // of this launch, as a Look counts
  uint64_t cycles_ = 0;           // since then, at the last look

  Recording recording_;
  Receiver receiver_;
  std::optional<Sample> fault_;  // what the simulator saw after it failed
};

}  // namespace weft
