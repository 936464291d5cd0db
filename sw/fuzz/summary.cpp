// Results as text.
#include <fmt/core.h>

#include <algorithm>

#include "sw/fuzz/results.h"
#include "toolchain/random/combination.h"

namespace weft::fuzz {
namespace {

std::string table(const Results& results) {
  size_t width = std::string_view("machine").size();
  for (const auto& [name, machine] : results.machines) width = std::max(width, name.size());
  std::string text;
  const auto row = [&](std::string_view name, const auto& programs, const auto& cell) {
    text += fmt::format("{:{}} {:>9}", name, width, programs);
    for (const std::string& column : Results::columns) {
      if (results.total(column) > 0) text += fmt::format(" {:>10}", cell(column));
    }
    text += '\n';
  };
  row("machine", "programs", [](const std::string& column) { return column; });
  for (const auto& [name, machine] : results.machines) {
    Counts counts = machine.counts;
    row(name, machine.runs.size(), [&](const std::string& column) { return counts[column]; });
  }
  if (results.machines.size() > 1) {
    row("all", results.programs(),
        [&](const std::string& column) { return results.total(column); });
  }
  return text;
}

std::string coverage(std::string_view what, size_t all, const std::vector<std::string>& missing,
                     bool whole) {
  constexpr size_t short_list = 10;
  std::string text = fmt::format("{} of {} {}", all - missing.size(), all, what);
  if (!whole && missing.size() > short_list) return text + "; --missing lists the rest\n";
  for (const std::string& name : missing) text += "\n  missing: " + name;
  return text + '\n';
}

}  // namespace

std::string summary(const Results& results, bool whole) {
  std::string text = table(results);
  text += coverage("combinations of instruction, SEW, LMUL and mask",
                   random::Combination::all().size(), results.missing_combinations(), whole);
  if (!results.hazards.empty()) {
    text += coverage("hazard points", results.hazards.size(), results.missing_hazards(), whole);
  }
  return text + fmt::format(
                    "{}{} of {} programs failed; {} random vector instructions ran on the "
                    "model and {} in {:.1f} CPU-seconds\n",
                    results.interrupted ? "Interrupted. " : "", results.failures(),
                    results.programs(), results.total("random"),
                    results.compared == "rtl" ? "the RTL" : "QEMU", results.cpu_seconds);
}

std::string describe_failure(const Run& run) {
  std::string text = fmt::format("{}\n  replay: {}\n", run.message, run.replay);
  if (!run.reproduction.empty()) text += fmt::format("  shrunk: {}\n", run.reproduction);
  return text;
}

}  // namespace weft::fuzz
