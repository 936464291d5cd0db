// As weft_scalar_fp.sv: what writes the f registers or waits for them leaves this queue in order.
//
// An operation leaves as it starts. With a window of stations it may start earlier, and leaves with
// its result.
#pragma once

#include <array>
#include <vector>

#include "systemc/model/instruction.h"
#include "systemc/model/vector_unit.h"
#include "weft/automatic.h"

namespace weft::model {

class FpQueue {
 public:
  explicit FpQueue(const Parameters& parameters) : p_(parameters), depth_(fp_queue_depth(p_)) {}

  // At the start of a cycle.
  [[nodiscard]] bool has_room() const { return tail_ - head_ <= depth_ - stages_before; }
  [[nodiscard]] bool busy(Cycle now) const { return head_ != tail_ || now < last_landing_; }
  [[nodiscard]] bool pending(unsigned index, Cycle now) const {
    return last_writers_[index] >= head_ || now <= written_[index];
  }

  // From the memory stage, after this cycle's tick.
  void push(const Instruction& insn, bool is_store, Cycle now);

  // Tells the vector unit of its use of the FPU.
  void tick(VectorUnit& vector, CoreSignals& signals, Cycle now) {
    if (head_ != tail_) move(vector, signals, now);
  }

  // The data of a deferred store is there in the next cycle.
  [[nodiscard]] bool store_comes(Cycle now) const { return now == store_comes_; }

  // A result for an x register, as its bit.
  [[nodiscard]] bool has_result(Cycle now) const { return now >= result_due_; }
  uint32_t take_result() {
    result_due_ = never;
    return result_register_;
  }

 private:
  static constexpr size_t stages_before = 4;

  struct Entry {
    Cycle arrives = 0;  // at the head or in a station, at the earliest
    Cycle done = never;
    Instruction::Job job = Instruction::Job::None;
    FpOperation operation;
    uint32_t sources = 0, writes_f = 0, writes_x = 0;
    std::array<uint64_t, 3> producers{};  // the entries that write its sources
  };

  struct Landing {
    Cycle cycle = 0;
    bool writes_f = false;
  };

  void move(VectorUnit& vector, CoreSignals& signals, Cycle now);
  void run_stations(const VectorUnit& vector, CoreSignals& signals, Cycle now);
  bool start(Entry& entry, const VectorUnit& vector, CoreSignals& signals, Cycle now);
  void store_early(Cycle now);
  bool leaves(VectorUnit& vector, CoreSignals& signals, Cycle now);

  Entry& entry(uint64_t number) { return entries_[number % entries_.size()]; }
  Landing& landing(Cycle cycle) { return landings_[cycle % landings_.size()]; }

  const Parameters& p_;
  size_t depth_;
  // Entries are numbered from 1.
  std::array<Entry, 64> entries_;
  uint64_t head_ = 1, tail_ = 1, next_for_station_ = 1;
  std::vector<uint64_t> stations_;  // the oldest first
  std::array<uint64_t, 32> last_writers_{};
  std::array<Cycle, 32> written_{};
  std::array<Landing, 128> landings_{};
  FpIntervals intervals_;
  Cycle last_landing_ = 0, store_comes_ = 0, result_due_ = never;
  uint32_t result_register_ = 0;
};

}  // namespace weft::model
