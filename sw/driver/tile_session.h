// One tile's part in a session: its memory, its files, and the dialogue with its monitor.
#pragma once

#include <optional>

#include "call_frame.h"
#include "host_files.h"
#include "htif.h"
#include "memory_map.h"
#include "system_calls.h"
#include "tile_port.h"
#include "weft/device.h"
#include "weft/program.h"

namespace weft {

class TileSession {
 public:
  // What the tiles of a device have in common.
  struct Shared {
    Shared(const Config& config, bool debuggable);

    Allocator buffers;  // which have the same addresses in every tile
    OutsideHeap outside;
    std::optional<Program> program;
    std::optional<uint64_t> saved_vectors;  // where a debugger's monitor keeps them
    std::optional<uint64_t> far_vector;     // where a node's monitor has that routine
  };

  struct End {
    bool returned;  // or else it exited, with the code in a0
    Result result;  // without the counters
  };

  TileSession(TilePort tile, HostFiles files, Shared& shared)
      : tile_(std::move(tile)), files_(std::move(files)), shared_(shared) {}

  TilePort& tile() { return tile_; }
  MemoryMap& memory() { return memory_; }
  SystemCalls& system_calls() { return system_calls_; }
  [[nodiscard]] uint64_t mailbox() const { return memory_.monitor() + MONITOR_MAILBOX; }

  void load(const Program& program);

  // Starts the monitor, on a core in reset. Once that has stopped, call booted() and then begin().
  void boot(CallFrame frame);
  void booted(const TilePort::State& state);
  void begin(bool interrupted);

  // Serves the stopped core. Returns whether it goes on, or else it has ended or sleeps for good.
  bool attend(const TilePort::State& state);
  [[nodiscard]] const std::optional<End>& end() const { return end_; }

  void resume();
  [[nodiscard]] bool halted() const { return halted_; }
  [[nodiscard]] bool halts_by_interrupt() const;
  void want_halt() { halt_wanted_ = true; }
  void reset();

  Counters counters();
  [[nodiscard]] std::string where();

 private:
  [[nodiscard]] const Program& program() const { return *shared_.program; }
  void write_monitor();
  bool answer_monitor();
  void answer_trap(const Mailbox& trap, Overrun overrun);
  [[noreturn]] void stay_halted(const Fault& fault);

  TilePort tile_;
  HostFiles files_;
  Shared& shared_;
  MemoryMap memory_{tile_, shared_.buffers};
  SystemCalls system_calls_{tile_, memory_, files_, shared_.outside};
  Htif htif_{tile_, memory_, files_, system_calls_};
  uint64_t monitor_sleep_pc_ = 0;
  Counters boot_counts_ =
      tile_.counters();  // what the monitor took to start, which no launch is charged
  std::optional<End> end_;
  bool halted_ = false;
  bool halt_wanted_ = false;
};

}  // namespace weft
