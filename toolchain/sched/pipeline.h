// The timing of an in-order machine that starts one instruction a cycle, or with dual issue also a
// simple one that follows it.
//
// An instruction waits for its operands in the issue stage. Two stages on it commits, and if it
// must wait there, everything behind it does too. With an FP queue, FP work then waits in that.
#pragma once

#include "vector_timing.h"
#include "weft/scheduler.h"

namespace weft::sched {

class Pipeline {
 public:
  struct Times {
    Cycle issue = 0, executed = 0, commit = 0;
    Cycle start = 0;   // its latency counts from here
    Cycle lost = 0;    // by this instruction, in whichever part it waits
    Cycle leaves = 0;  // the FP queue
    bool queued = false, deferred = false, follows = false;
    VectorWork vector{};
    const char* cause = "";  // of its stall
    unsigned awaited = 0;    // a register, if that is the cause
    Cycle held = 0;          // after commit: at the head of the FP queue, or of a vector unit's
    unsigned held_for = 0;
  };

  explicit Pipeline(const LatencyTable& table) : table_(table), vector_(table) {}

  [[nodiscard]] Times plan(const Instruction& instruction) const;
  void run(const Instruction& instruction, const Times& times);
  void idle(int cycles) {
    next_issue_ += cycles;
    leader_.reset();
  }
  void next_pass() { ++pass_; }

  // How far the core, the FP queue and the vector unit have come.
  [[nodiscard]] std::array<Cycle, 3> progress() const;

 private:
  struct Result {
    Cycle start = 0;
    Class kind = Class::Integer;
    bool late = false;  // an x register that a scoreboard guards
    Cycle written = 0;  // to its f register
  };
  struct Interval {
    Cycle from = 0, until = 0;
    [[nodiscard]] bool holds(Cycle cycle) const { return cycle >= from && cycle < until; }
  };
  struct DeferredStore {
    Interval pending;
    std::optional<std::pair<size_t, int64_t>> word;
    [[nodiscard]] Cycle data() const { return pending.until - 1; }
  };
  // Cycles in which a write port is taken.
  struct Port {
    std::array<Cycle, 512> cycles{};
    void take(Cycle cycle) { cycles[cycle % cycles.size()] = cycle; }
    [[nodiscard]] bool taken(Cycle cycle) const { return cycles[cycle % cycles.size()] == cycle; }
  };

  [[nodiscard]] Cycle ready(unsigned index, Class user) const;
  [[nodiscard]] Cycle readable(unsigned index) const;
  [[nodiscard]] Cycle unfrozen(Cycle cycle) const;
  [[nodiscard]] Cycle room_in_queue(Cycle cycle) const;
  [[nodiscard]] Cycle landing(Cycle start, Class kind) const;
  // One FP result at a time is on its way to an x register.
  [[nodiscard]] Cycle way_to_x_free() const {
    return landing(last_fp_to_x_.start, last_fp_to_x_.kind) + 2;
  }
  [[nodiscard]] Cycle port_free(Cycle start, Class kind) const;
  [[nodiscard]] std::optional<std::pair<size_t, int64_t>> word_of(const Access& access) const;
  [[nodiscard]] bool fetched_with_last(const Instruction& instruction) const;
  [[nodiscard]] bool is_second(const Instruction& instruction) const;
  [[nodiscard]] bool can_follow(const Instruction& instruction) const;
  void plan_issue(const Instruction& instruction, Times& times) const;
  void plan_access(const Instruction& instruction, Times& times) const;
  void plan_queue(const Instruction& instruction, Times& times) const;
  void plan_window(const Instruction& instruction, Times& times) const;

  const LatencyTable& table_;
  VectorUnits vector_;
  int64_t pass_ = 0;
  Cycle next_issue_ = 1000;  // later than all that the empty histories say
  bool fetch_has_room_ = false;
  struct Leader {
    Cycle issue, executed, commit;
    Registers writes;
    bool waited;  // as a second, so that the next fetch has come up behind it
  };
  std::optional<Leader> leader_;  // the last instruction, if it has no follower yet
  std::array<Cycle, LatencyTable::widest_window> station_free_{};
  std::array<Result, first_v> results_{};
  ByClass<Cycle> unit_free_{};
  History<Interval, 2> freezes_;
  History<Interval, size_t{2} * LatencyTable::longest_queue> queue_;
  History<DeferredStore, 4> stores_;
  Cycle last_commit_ = 0, last_store_ = 0;
  Result last_fp_to_x_;
  Port f_port_, x_port_, fpu_input_;
};

// The cycles of one pass through a loop, from a few passes. For comparing orders.
double estimate(std::span<const Instruction* const> loop, const LatencyTable& table);

// The same from many, and with its stalls.
Timeline timeline(const Code& loop, const LatencyTable& table);

}  // namespace weft::sched
