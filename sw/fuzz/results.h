// What a campaign ran, covered and found. The results of several add up.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "weft/config.h"
#include "weft/event.h"

namespace weft::fuzz {

using Counts = std::map<std::string, uint64_t>;

// One program.
struct Run {
  double seconds = 0;
  std::string kind, message;  // of its failure, if any
  std::string replay;
  std::string reproduction;  // once it has been shrunk

  [[nodiscard]] bool failed() const { return !message.empty(); }
};

struct MachineResults {
  std::map<uint64_t, Run> runs;  // by seed
  Counts counts;                 // by the names in `Results::columns`
};

struct Results {
  // The counts that docs/fuzzing.md explains. The first is of random vector instructions.
  static const std::vector<std::string> columns;

  // What one program executed. Hazards need the RTL's events.
  static Results of(const std::string& machine, const Config& config, std::span<const Event> events,
                    bool on_rtl);

  // Throws std::runtime_error if both hold one program, or if they compared different things.
  void add(const Results& other);

  [[nodiscard]] uint64_t programs() const;
  [[nodiscard]] uint64_t failures() const;
  [[nodiscard]] uint64_t total(const std::string& column) const;
  [[nodiscard]] std::vector<std::string> missing_combinations() const;
  [[nodiscard]] std::vector<std::string> missing_hazards() const;

  std::string compared;  // rtl or qemu
  bool interrupted = false;
  double cpu_seconds = 0;
  std::map<std::string, MachineResults> machines;
  std::map<size_t, uint64_t> combinations;  // by random::Combination::index()
  Counts hazards;
};

// summary.cpp. Without `whole`, a long list of what is missing is cut short.
std::string summary(const Results& results, bool whole);
std::string describe_failure(const Run& run);

// json.cpp. Reading throws std::runtime_error.
std::string to_json(const Results& results);
Results from_json(const std::string& text);

// junit.cpp
std::string to_junit(const Results& results);

}  // namespace weft::fuzz
