#include "pipeline.h"

#include <algorithm>

namespace weft::sched {
namespace {

constexpr Cycle issue_to_commit = 2;
constexpr Cycle vector_to_scalar = 2;

bool is_f(const Field& field) { return field.first >= first_f && field.first < first_v; }

bool uses_fpu(Class kind) { return kind >= Class::FpAdd && kind <= Class::FpDivideSingle; }

// Both precisions share a divider.
Class unit_of(Class kind) { return kind == Class::FpDivideSingle ? Class::FpDivide : kind; }

const Field* scalar_result(const Instruction& instruction) {
  const auto fields = instruction.fields();
  return !fields.empty() && fields[0].written && fields[0].first < first_v ? fields.data()
                                                                           : nullptr;
}

}  // namespace

Cycle Pipeline::ready(unsigned index, Class user) const {
  const Result& result = results_[index];
  Cycle cycle = result.start + table_.between(result.kind, user);
  if (result.late && table_.fp_queue.entries) {
    ++cycle;
    while (table_.shared_write_port && x_port_.taken(cycle)) ++cycle;
    ++cycle;
  }
  return cycle;
}

// When the issue stage can read an f register that the queue writes.
Cycle Pipeline::readable(unsigned index) const { return results_[index].written + 1; }

Cycle Pipeline::unfrozen(Cycle cycle) const {
  for (const size_t back : {2, 1}) {
    if (freezes_[back].holds(cycle)) cycle = freezes_[back].until;
  }
  return cycle;
}

Cycle Pipeline::room_in_queue(Cycle cycle) const {
  for (;; ++cycle) {
    size_t unseen = 0;
    while (queue_[unseen + 1].from > cycle) ++unseen;
    if (queue_[unseen + table_.fp_queue.entries].until <= cycle) return cycle;
  }
}

// When a result is written to its f register.
Cycle Pipeline::landing(Cycle start, Class kind) const {
  return start + table_.latency[kind] - (table_.fp_queue.entries && !uses_fpu(kind) ? 1 : 0);
}

Cycle Pipeline::port_free(Cycle start, Class kind) const {
  while (table_.shared_write_port && f_port_.taken(landing(start, kind))) ++start;
  return start;
}

std::optional<std::pair<size_t, int64_t>> Pipeline::word_of(const Access& access) const {
  if (!access.size) return {};
  constexpr int64_t far = 1 << 20;
  return std::pair(access.stream, (access.offset.bytes + pass_ * access.step.value_or(far)) >> 3);
}

// A fetch brings one instruction and, if that does not jump, the integer arithmetic after it.
bool Pipeline::fetched_with_last(const Instruction& instruction) const {
  return fetch_has_room_ && (instruction.is_simple() || instruction.kind() == Class::Multiply);
}

// Whether the issue stage sees it beside the last instruction.
bool Pipeline::is_second(const Instruction& instruction) const {
  return fetched_with_last(instruction) || (leader_ && leader_->waited);
}

bool Pipeline::can_follow(const Instruction& instruction) const {
  if (!leader_ || !instruction.is_simple() || !is_second(instruction) ||
      (leader_->writes & (instruction.reads() | instruction.writes())).any()) {
    return false;
  }
  return std::ranges::all_of(instruction.fields(), [&](const Field& field) {
    return (!field.read && !results_[field.first].late) ||
           ready(field.first, Class::Integer) <= leader_->issue;
  });
}

void Pipeline::plan_issue(const Instruction& instruction, Times& times) const {
  const Class kind = instruction.kind();
  const bool has_queue = table_.fp_queue.entries != 0;
  const Field* result = scalar_result(instruction);
  const Field* stored = nullptr;
  times.queued = has_queue && (uses_fpu(kind) || (result && is_f(*result)));
  times.issue = unfrozen(next_issue_);
  const auto wait = [&](Cycle until, const char* cause, unsigned awaited = 0) {
    if (until <= times.issue) return;
    times.issue = unfrozen(until);
    times.cause = cause;
    times.awaited = awaited;
  };

  for (const Field& field : instruction.fields()) {
    const unsigned r = field.first;
    if (r >= first_v) continue;
    if (!has_queue || !is_f(field)) {
      if (field.read) wait(ready(r, kind), "waits for", r);
      if (field.written && (results_[r].late || is_f(field))) {
        wait(ready(r, kind) - (has_queue ? 0 : table_.latency[kind] - 1), "overwrites", r);
      }
    } else if (kind == Class::Store && table_.fp_queue.deferred_stores) {
      stored = &field;
    } else if (field.read && !uses_fpu(kind)) {
      wait(readable(r), "waits for", r);
    }
  }
  if (!times.queued && !instruction.is_vector())
    wait(unit_free_[unit_of(kind)], "its unit is busy");
  if (!has_queue && result && is_f(*result)) {
    wait(port_free(times.issue, kind), "the write port is taken");
  }
  if (times.queued || stored) wait(room_in_queue(times.issue), "the FP queue is full");
  if (stored && readable(stored->first) > times.issue) times.queued = times.deferred = true;
}

// Whether an access must wait is decided a cycle ahead.
void Pipeline::plan_access(const Instruction& instruction, Times& times) const {
  const Access& access = instruction.access;
  const size_t slots = table_.fp_queue.deferred_stores;
  const auto wait = [&](Cycle cycles, const char* cause) {
    times.commit += cycles;
    times.cause = cause;
    times.awaited = 0;
  };
  if (access.loads && last_store_ == times.executed && table_.load_after_store) {
    wait(table_.load_after_store, "follows a store");
  }
  const auto word = word_of(access);
  const auto blocked = [&](Cycle cycle) {
    for (size_t back = 1; back <= slots; ++back) {
      const DeferredStore& store = stores_[back];
      if (!store.pending.holds(cycle)) continue;
      // The first check already sees a store go.
      const bool goes = cycle == times.executed && cycle == store.data();
      if ((!goes && ((word && store.word == word) || (times.deferred && back == slots))) ||
          (!times.deferred && cycle == store.data() - (access.stores ? 1 : 0))) {
        return true;
      }
    }
    return false;
  };
  while (blocked(times.commit - 1)) wait(1, "a store is waiting for its data");
}

void Pipeline::plan_queue(const Instruction& instruction, Times& times) const {
  const Class kind = instruction.kind();
  const Cycle earliest =
      std::max(times.commit + table_.fp_queue.delay - issue_to_commit, queue_[1].until);
  Cycle start = earliest;
  if (times.deferred) {
    times.leaves = times.start = std::max(start, stores_[1].data());
    return;
  }
  if (instruction.is_vector()) start = std::max(start, times.start);
  for (const Field& field : instruction.fields()) {
    const Result& old = results_[field.first % first_v];
    if (is_f(field)) {
      const Cycle free = field.read ? ready(field.first, kind) : landing(old.start, old.kind);
      if (free > start) times.held_for = field.first;
      start = std::max(start, free);
    } else if (field.written) {
      start = std::max(start, way_to_x_free());
    }
  }
  if (!instruction.is_vector() && unit_free_[unit_of(kind)] > start) {
    start = unit_free_[unit_of(kind)];
    times.held_for = 0;
  }
  times.start = port_free(start, instruction.is_vector() ? Class::FpMove : kind);
  times.leaves = times.start;
  times.held += times.start - earliest;
}

// An operation starts from a station, out of order. Every entry leaves in order, with its result.
void Pipeline::plan_window(const Instruction& instruction, Times& times) const {
  const Class kind = instruction.kind();
  const Cycle earliest = times.commit + table_.fp_queue.delay - issue_to_commit;
  if (!uses_fpu(kind)) {
    times.leaves = std::max({earliest, queue_[1].until, instruction.is_vector() ? times.start : 0});
    times.start = times.deferred || instruction.is_vector() ? times.leaves : earliest - 1;
    return;
  }
  const Cycle enters =
      std::max(earliest, std::ranges::min(std::span(station_free_).first(table_.fp_queue.window)));
  Cycle start = std::max(enters, unit_free_[unit_of(kind)]);
  for (const Field& field : instruction.fields()) {
    if (is_f(field) && field.read) {
      // A result goes straight back into the FPU.
      const Cycle free = ready(field.first, kind) - (uses_fpu(results_[field.first].kind) ? 1 : 0);
      if (free > start) times.held_for = field.first;
      start = std::max(start, free);
    } else if (!is_f(field) && field.written) {
      start = std::max(start, way_to_x_free());
    }
  }
  while (fpu_input_.taken(start) || port_free(start, kind) != start) ++start;
  times.start = start;
  times.leaves = std::max(landing(start, kind), queue_[1].until);
  times.held += start - enters;
}

Pipeline::Times Pipeline::plan(const Instruction& instruction) const {
  Times times;
  if (can_follow(instruction)) {
    times.start = times.issue = leader_->issue;
    times.executed = leader_->executed;
    times.commit = leader_->commit;
    times.follows = true;
    times.lost = -1;
    return times;
  }
  plan_issue(instruction, times);
  times.executed = unfrozen(times.issue + 1);
  times.commit = times.executed + 1;
  if (instruction.is_vector()) {
    times.vector = vector_.plan(instruction, times.commit);
    if (times.vector.release > times.commit) {
      times.cause = instruction.is_indexed() ? "its addresses are checked" : "its unit is full";
      times.awaited = 0;
    }
    times.commit = times.vector.release;
    times.start = times.vector.last + vector_to_scalar;
    times.held = times.vector.idle;
  } else {
    if (instruction.accesses_memory()) plan_access(instruction, times);
    // A result of one cycle is forwarded from the execute stage, and the others after commit.
    const bool at_once = instruction.kind() == Class::Integer;
    times.start = at_once ? times.issue : times.commit - issue_to_commit;
  }
  if (times.queued && table_.fp_queue.window > 1) {
    plan_window(instruction, times);
  } else if (times.queued) {
    plan_queue(instruction, times);
  }
  times.lost =
      times.held + times.commit - std::max(last_commit_ + 1, next_issue_ + issue_to_commit);
  return times;
}

void Pipeline::run(const Instruction& instruction, const Times& times) {
  const Class kind = instruction.kind();
  next_issue_ = times.issue + 1;
  last_commit_ = times.commit;
  const bool waited = is_second(instruction);
  fetch_has_room_ = table_.dual_issue && !fetched_with_last(instruction) && kind != Class::Branch;
  leader_.reset();
  if (!times.follows) {
    if (table_.dual_issue)
      leader_ = {times.issue, times.executed, times.commit, instruction.writes(), waited};
    if (times.commit > times.executed + 1) freezes_.push({times.executed + 1, times.commit});
  }
  if (times.queued) queue_.push({times.commit + 2, times.leaves + 1});
  const bool reorders = times.queued && table_.fp_queue.window > 1;
  if (reorders && uses_fpu(kind)) {
    *std::ranges::min_element(std::span(station_free_).first(table_.fp_queue.window)) =
        times.start + 2;
    fpu_input_.take(times.start);
  }
  if (kind == Class::Store && !times.deferred) last_store_ = times.commit;
  if (times.deferred) {
    const Result& value = results_[first_f + instruction->rs2];
    const Cycle comes = ready(first_f + instruction->rs2, kind);
    // Straight behind its operation, a store takes the result as that leaves.
    const bool is_behind = reorders && uses_fpu(value.kind) && value.written == comes &&
                           times.leaves == comes + 1 && queue_[3].until < comes &&
                           times.commit + 2 < comes;
    const Cycle data = is_behind ? comes : std::max(times.start + 1, comes);
    stores_.push({{times.commit, data + 1}, word_of(instruction.access)});
  }
  if (instruction.is_vector()) {
    vector_.start(instruction, times.vector);
  } else if (table_.interval[kind] > 1) {
    unit_free_[unit_of(kind)] = times.start + table_.interval[kind];
  }

  const Field* field = scalar_result(instruction);
  if (!field) return;
  const Class source = instruction.is_vector() ? Class::FpMove : kind;
  const bool late = !is_f(*field) && (uses_fpu(kind) || kind == Class::Divide || source != kind);
  results_[field->first] = {times.start, source, late,
                            reorders ? times.leaves : landing(times.start, source)};
  if (uses_fpu(kind) || (is_f(*field) && !reorders)) f_port_.take(landing(times.start, source));
  if (late && uses_fpu(kind)) last_fp_to_x_ = results_[field->first];
  const bool brings_data =
      kind == Class::FpLoad || (instruction.reads() << (register_count - 32)).any();
  if (is_f(*field) ? brings_data : !late && !times.follows) x_port_.take(times.commit + 1);
}

std::array<Cycle, 3> Pipeline::progress() const {
  return {last_commit_, queue_[1].until, vector_.finished()};
}

}  // namespace weft::sched
