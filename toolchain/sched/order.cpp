#include "order.h"

#include <algorithm>
#include <numeric>

#include "pipeline.h"

namespace weft::sched {
namespace {

using Order = std::vector<size_t>;

// Which instructions must precede which, with the latency between them.
class Dependences {
 public:
  Dependences(const Code& body, const Memory& memory, const LatencyTable& table)
      : body_(body), latencies_(body.size() * body.size(), none) {
    find_increments();
    for (size_t later = 0; later < body.size(); ++later) {
      const Instruction& b = body[later];
      for (size_t earlier = 0; earlier < later; ++earlier) {
        const Instruction& a = body[earlier];
        Registers flows = a.writes() & b.reads(), clashes = a.reads() & b.writes();
        if (may_pass(earlier, later)) clashes.reset(b->rd);
        int& latency = latencies_[earlier * body.size() + later];
        if (flows.any()) {
          latency = table.between(a.kind(), b.kind());
        } else if (clashes.any() || (a.writes() & b.writes()).any() || a.is_barrier() ||
                   b.is_barrier() || memory.conflict(a, b)) {
          latency = 1;
        }
      }
    }
  }

  [[nodiscard]] int latency(size_t earlier, size_t later) const {
    return latencies_[earlier * body_.size() + later];
  }
  [[nodiscard]] bool binds(size_t earlier, size_t later) const {
    return latency(earlier, later) != none;
  }

  // The body in this order, with the offsets that have passed an increment made good.
  [[nodiscard]] Code arrange(const Order& order) const {
    Code code;
    for (size_t place = 0; place < order.size(); ++place) {
      Instruction instruction = body_[order[place]];
      for (size_t ahead = 0; ahead < place; ++ahead) {
        if (!may_pass(order[place], order[ahead])) continue;
        instruction.set_base(instruction->rs1, instruction->imm - body_[order[ahead]]->imm);
      }
      code.push_back(instruction);
    }
    return code;
  }

 private:
  static constexpr int none = 0;

  void find_increments() {
    for (const Instruction& i : body_) {
      const auto writes_it = [&](const Instruction& other) { return other.writes()[i->rd]; };
      increments_.push_back(i->op == Op::Addi && i->rd == i->rs1 &&
                            std::ranges::count_if(body_, writes_it) == 1);
    }
  }

  // An offset from a register may go behind the only instruction that moves that register.
  [[nodiscard]] bool may_pass(size_t user, size_t increment) const {
    const Instruction &a = body_[user], &b = body_[increment];
    return user < increment && increments_[increment] && a.adds_offset() && a->rs1 == b->rd &&
           fits_immediate(a->imm - b->imm);
  }

  const Code& body_;
  std::vector<int> latencies_;
  std::vector<bool> increments_;
};

class Search {
 public:
  Search(const Block& block, const Dependences& dependences, const LatencyTable& table)
      : block_(block), dependences_(dependences), table_(table), size_(block.body.size()) {
    best_.resize(size_);
    std::iota(best_.begin(), best_.end(), 0);
    best_cycles_ = cycles_of(best_);
    heights_.resize(size_);
    for (size_t i = size_; i-- > 0;) {
      heights_[i] = table.latency[block.body[i].kind()];
      for (size_t j = i + 1; j < size_; ++j) {
        if (!dependences.binds(i, j)) continue;
        heights_[i] = std::max(heights_[i], dependences.latency(i, j) + heights_[j]);
      }
    }
  }

  Order run(unsigned effort) {
    for (const int stall_weight : {1000, 4, 1}) {
      for (const int deferral_cost : {0, 2, 100}) offer(list_schedule(stall_weight, deferral_cost));
    }
    improve(std::min<size_t>(effort / (4 * size_ + 64), 20 * size_ * size_));
    return best_;
  }

 private:
  [[nodiscard]] double cycles_of(const Order& order) const {
    std::vector<const Instruction*> loop;
    loop.reserve(block_.before.size() + size_ + block_.after.size());
    for (const Instruction& instruction : block_.before) loop.push_back(&instruction);
    for (const size_t i : order) loop.push_back(&block_.body[i]);
    for (const Instruction& instruction : block_.after) loop.push_back(&instruction);
    return estimate(loop, table_);
  }

  double offer(const Order& order) {
    const double cycles = cycles_of(order);
    if (cycles < best_cycles_) {
      best_ = order;
      best_cycles_ = cycles;
    }
    return cycles;
  }

  // Takes the ready instruction with the longest path below it, less a penalty for stalling.
  [[nodiscard]] Order list_schedule(int stall_weight, int deferral_cost) const {
    Pipeline pipeline(table_);
    for (const Instruction& i : block_.before) pipeline.run(i, pipeline.plan(i));
    std::vector<int> waits(size_);  // -1 once it is placed
    for (size_t j = 0; j < size_; ++j) {
      for (size_t i = 0; i < j; ++i) waits[j] += dependences_.binds(i, j);
    }
    Order order;
    while (order.size() < size_) {
      std::optional<std::pair<Cycle, size_t>> choice;
      for (size_t i = 0; i < size_; ++i) {
        if (waits[i] != 0) continue;
        const Pipeline::Times times = pipeline.plan(block_.body[i]);
        const Cycle lost = times.lost + (times.deferred ? deferral_cost : 0);
        const std::pair candidate(lost * stall_weight - heights_[i], i);
        if (!choice || candidate < *choice) choice = candidate;
      }
      const size_t chosen = choice->second;
      pipeline.run(block_.body[chosen], pipeline.plan(block_.body[chosen]));
      order.push_back(chosen);
      waits[chosen] = -1;
      for (size_t j = chosen + 1; j < size_; ++j) waits[j] -= dependences_.binds(chosen, j);
    }
    return order;
  }

  // List scheduling sees one pass, and not how its end holds up the next. So move single
  // instructions at random, and keep each move that costs nothing.
  void improve(size_t moves) {
    const Code code = block_.whole();
    const auto size = static_cast<double>(code.size());
    const auto simple = static_cast<double>(std::ranges::count_if(code, &Instruction::is_simple));
    const double without_stalls = size - (table_.dual_issue ? std::min(simple, size / 2) : 0);
    Order current = best_;
    const double at_first = best_cycles_;
    for (size_t move = 0; move < moves && best_cycles_ > without_stalls; ++move) {
      // Where a unit or a recurrence sets the pace no move gains. Elsewhere one soon does.
      if (move == moves / 6 && best_cycles_ == at_first) return;
      size_t from = random(size_), low = from, high = from;
      const size_t moved = current[from];
      while (low > 0 && !dependences_.binds(current[low - 1], moved)) --low;
      while (high + 1 < size_ && !dependences_.binds(moved, current[high + 1])) ++high;
      const size_t to = low + random(high - low + 1);
      if (to == from) continue;
      Order next = current;
      next.erase(next.begin() + static_cast<ptrdiff_t>(from));
      next.insert(next.begin() + static_cast<ptrdiff_t>(to), moved);
      if (const double bar = best_cycles_; offer(next) <= bar) current = std::move(next);
    }
  }

  size_t random(size_t bound) {
    seed_ = seed_ * 6364136223846793005U + 1442695040888963407U;
    return (seed_ >> 33) % bound;
  }

  const Block& block_;
  const Dependences& dependences_;
  const LatencyTable& table_;
  size_t size_;
  std::vector<int> heights_;
  Order best_;
  double best_cycles_ = 0;
  uint64_t seed_ = 1;
};

}  // namespace

Code Block::whole() const {
  Code code = before;
  code.insert(code.end(), body.begin(), body.end());
  code.insert(code.end(), after.begin(), after.end());
  return code;
}

std::vector<OverlapCheck> reorder(Block& block, Memory::Rules rules, const LatencyTable& table,
                                  unsigned effort) {
  if (block.body.empty()) return {};
  const Memory memory(block.body, rules);
  const Dependences dependences(block.body, memory, table);
  const Order order = Search(block, dependences, table).run(effort);
  std::vector<OverlapCheck> checks = memory.checks(block.body, order);
  block.body = dependences.arrange(order);
  return checks;
}

}  // namespace weft::sched
