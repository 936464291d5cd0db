// `weft run`.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <string>
#include <vector>

#include "sw/debug/options.h"

namespace weft {
class Device;
class Launch;
class Program;
struct DeviceOptions;
struct Result;
}  // namespace weft

namespace weft::cli {

struct RunOptions {
  std::string file;
  std::vector<std::string> arguments;
  std::string target = "rtl";
  std::string config;  // by default lanes4, or a board's own
  std::vector<std::string> settings;
  std::vector<std::string> folders;
  bool check = false;
  bool prefix = false;
  std::vector<std::string> flips;
  uint64_t max_cycles = std::numeric_limits<uint64_t>::max();
  std::string stats;
  uint64_t seed = 0;
  std::string events;
  debug::Options debug;
};

// Returns the program's exit code. Throws what the driver throws.
int run(const RunOptions& options);

// The steps that `weft call` shares. The first also checks that the run's files can be written and
// are none of `others`, and the second writes them, after a trap, at the cycle limit and at Ctrl-C
// too.
DeviceOptions prepare_run(const RunOptions& options, std::vector<std::string> others = {});
Result finish_run(Device& device, const RunOptions& options, const std::function<Launch()>& start);

}  // namespace weft::cli
