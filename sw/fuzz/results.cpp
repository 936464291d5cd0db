#include "sw/fuzz/results.h"

#include <fmt/core.h>

#include <stdexcept>
#include <unordered_set>

#include "sw/fuzz/hazards.h"
#include "sw/monitor/mailbox.h"
#include "toolchain/random/generator.h"

namespace weft::fuzz {
namespace {

using random::Combination;
namespace is = random::is;

enum Column : uint8_t { Random, Empty, Long, AllVector, Vset, Traps, Interrupts, Cycles, Columns };

bool ignores_vl(const random::Row& row) {
  return is::whole_register(row) || row.vs2 == isa::Shape::First;
}

template <class Key>
void add_counts(std::map<Key, uint64_t>& sums, const std::map<Key, uint64_t>& counts) {
  for (const auto& [key, count] : counts) sums[key] += count;
}

}  // namespace

const std::vector<std::string> Results::columns{"random", "empty", "long",       "vector",
                                                "vset",   "traps", "interrupts", "cycles"};

Results Results::of(const std::string& machine, const Config& config, std::span<const Event> events,
                    bool on_rtl) {
  Results results;
  results.compared = on_rtl ? "rtl" : "qemu";
  std::array<uint64_t, Columns> counts{};
  std::unordered_set<uint64_t> seen;
  for (const Event& event : events) {
    if (event.pc - memory_base >= config.memory - MONITOR_BYTES) continue;
    counts[Traps] += event.trapped;
    const isa::Decoded decoded = isa::decode(event.insn);
    if (event.trapped || !decoded.row) continue;
    counts[Interrupts] += random::starts_interrupt_handler(decoded);
    counts[Vset] += is::vset(*decoded.row);
    if (!decoded.row->is_vector()) continue;
    ++counts[AllVector];
    if (random::is_set_up(decoded) || !seen.insert(event.pc).second) continue;
    ++counts[Random];
    const isa::Vtype vtype{event.vtype};
    if (!event.any_active && !ignores_vl(*decoded.row)) {
      ++counts[Empty];
    } else if (!vtype.vill()) {
      ++results.combinations[Combination::of(decoded, vtype).index()];
      counts[Long] += 2 * event.vl > vtype.vlmax(config.vlen);
    }
  }
  if (!events.empty()) counts[Cycles] = events.back().cycle;
  for (size_t i = 0; i < counts.size(); ++i)
    results.machines[machine].counts[columns[i]] = counts[i];
  if (on_rtl) results.hazards = count_hazards(events, config.vlen);
  return results;
}

void Results::add(const Results& other) {
  if (!compared.empty() && compared != other.compared) {
    throw std::runtime_error(fmt::format("it compares the model with {}, and the others with {}",
                                         other.compared, compared));
  }
  compared = other.compared;
  interrupted |= other.interrupted;
  cpu_seconds += other.cpu_seconds;
  for (const auto& [name, machine] : other.machines) {
    for (const auto& [seed, run] : machine.runs) {
      if (machines[name].runs.emplace(seed, run).second) continue;
      throw std::runtime_error(fmt::format("seed {} of {} would count twice", seed, name));
    }
    add_counts(machines[name].counts, machine.counts);
  }
  add_counts(combinations, other.combinations);
  add_counts(hazards, other.hazards);
}

uint64_t Results::programs() const {
  uint64_t count = 0;
  for (const auto& [name, machine] : machines) count += machine.runs.size();
  return count;
}

uint64_t Results::failures() const {
  uint64_t count = 0;
  for (const auto& [name, machine] : machines) {
    for (const auto& [seed, run] : machine.runs) count += run.failed();
  }
  return count;
}

uint64_t Results::total(const std::string& column) const {
  Counts sums;
  for (const auto& [name, machine] : machines) add_counts(sums, machine.counts);
  return sums[column];
}

std::vector<std::string> Results::missing_combinations() const {
  std::vector<std::string> names;
  for (const Combination& combination : Combination::all()) {
    if (!combinations.contains(combination.index())) names.push_back(combination.name());
  }
  return names;
}

std::vector<std::string> Results::missing_hazards() const {
  std::vector<std::string> names;
  for (const auto& [name, count] : hazards) {
    if (count == 0) names.push_back(name);
  }
  return names;
}

}  // namespace weft::fuzz
