// What `weft fuzz` is asked to do.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "weft/paths.h"

namespace weft::fuzz {

struct Options {
  std::string weft{};  // the path of the command, which runs each program

  std::string compare = "rtl";  // what the model is compared with: rtl or qemu
  std::string qemu = paths::qemu();
  std::vector<std::string> configs{};
  std::vector<std::string> settings{};

  uint64_t seed = 1;
  uint64_t count = 10;        // of seeds
  uint64_t instructions = 0;  // a target that replaces `count`
  unsigned length = 0;        // 0 to choose it by the memory's size
  std::string include = ".*";
  std::string exclude{};

  unsigned jobs = 1;
  std::string shard = "1/1";
  bool keep_going = false;
  unsigned shrink_seconds = 120;

  std::string failures = "fuzz-failures";
  std::string junit{};
  std::string json{};
  bool missing = false;

  // In place of a run.
  bool print = false;
  std::vector<std::string> merge{};
};

// Returns 1 after a failure. A signal ends the process once the results are written.
int run(const Options& options);

}  // namespace weft::fuzz
