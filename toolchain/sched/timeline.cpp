// Runs a loop on the pipeline until it is steady.
#include <algorithm>

#include "pipeline.h"

namespace weft::sched {
namespace {

using Sequence = std::vector<const Instruction*>;  // null for a lost cycle

// RISC-V has no delay slots. On a machine that has, its assembler would fill them with the
// instructions just before the branch, unless the branch needs them.
Sequence as_fetched(std::span<const Instruction* const> loop, const LatencyTable& table) {
  Sequence sequence;
  size_t settled = 0;
  for (const Instruction* instruction : loop) {
    if (instruction->kind() != Class::Branch) {
      sequence.push_back(instruction);
      continue;
    }
    int empty = table.delay_slots;
    size_t place = sequence.size();
    while (empty > 0 && place > settled &&
           (sequence[place - 1]->writes() & instruction->reads()).none()) {
      --empty;
      --place;
    }
    sequence.insert(sequence.begin() + static_cast<ptrdiff_t>(place), instruction);
    if (instruction == loop.back()) empty += table.taken_branch;
    sequence.insert(sequence.end(), empty, nullptr);
    settled = sequence.size();
  }
  return sequence;
}

// The scheduler spends nearly all of its time here.
[[gnu::flatten]] void run_passes(Pipeline& pipeline, const Sequence& sequence, size_t passes) {
  for (; passes > 0; --passes, pipeline.next_pass()) {
    for (const Instruction* instruction : sequence) {
      if (instruction) {
        pipeline.run(*instruction, pipeline.plan(*instruction));
      } else {
        pipeline.idle(1);
      }
    }
  }
}

// The core may run ahead of a queue for a while, so the slowest part sets the pace.
double pace(Pipeline& pipeline, const Sequence& sequence, size_t passes) {
  const auto before = pipeline.progress();
  run_passes(pipeline, sequence, passes);
  const auto after = pipeline.progress();
  Cycle cycles = 0;
  for (size_t i = 0; i < after.size(); ++i) cycles = std::max(cycles, after.at(i) - before.at(i));
  return static_cast<double>(cycles) / static_cast<double>(passes);
}

std::string cause_of(const Instruction& instruction, const Pipeline::Times& times, bool stalls) {
  std::string cause = stalls ? times.cause : "";
  if (stalls && times.awaited) cause += " " + register_name(times.awaited);
  if (times.held == 0) return cause;
  if (!cause.empty()) cause += "; ";
  cause += instruction.is_vector() ? "its unit waits " : "the FP queue waits ";
  cause += std::to_string(times.held) + " for ";
  if (times.held_for) return cause + register_name(times.held_for);
  return cause + (instruction.is_vector() ? "other vector work" : "a unit or a port");
}

}  // namespace

double estimate(std::span<const Instruction* const> loop, const LatencyTable& table) {
  const Sequence sequence = as_fetched(loop, table);
  Pipeline pipeline(table);
  run_passes(pipeline, sequence, 2 + 48 / sequence.size());
  return pace(pipeline, sequence, 2);
}

Timeline timeline(const Code& loop, const LatencyTable& table) {
  Sequence sequence;
  for (const Instruction& instruction : loop) sequence.push_back(&instruction);
  sequence = as_fetched(sequence, table);
  Pipeline pipeline(table);
  run_passes(pipeline, sequence, 60);
  Timeline result{.instructions = static_cast<unsigned>(loop.size()),
                  .cycles = pace(pipeline, sequence, 60)};

  const auto lost = std::ranges::find_if(sequence.rbegin(), sequence.rend(), std::identity());
  const Cycle origin = pipeline.progress()[0] + (lost - sequence.rbegin());
  int cycle = 0;
  for (const Instruction* instruction : sequence) {
    if (!instruction) {
      pipeline.idle(1);
      result.rows.push_back({"", result.rows.back().line, ++cycle, 1, "lost after the branch"});
      continue;
    }
    const Pipeline::Times times = pipeline.plan(*instruction);
    pipeline.run(*instruction, times);
    const int step = times.follows ? 0 : 1;
    const int stalls = static_cast<int>(times.commit - origin) - cycle - step;
    cycle += stalls + step;
    result.issues += step;
    const std::string cause = cause_of(*instruction, times, stalls != 0);
    result.rows.push_back({instruction->text("..."), instruction->line, cycle, stalls, cause});
  }
  return result;
}

}  // namespace weft::sched
