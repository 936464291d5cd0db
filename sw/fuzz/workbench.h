// A folder in which to run commands that Ctrl-C or a deadline may cut short.
#pragma once

#include <chrono>
#include <string>

#include "weft/process.h"

namespace weft::fuzz {

using Clock = std::chrono::steady_clock;

// Thrown in place of a result, at the deadline or when jobs::Interrupts has one pending.
struct Stopped {};

class Workbench {
 public:
  struct Outcome {
    int exit_code;
    std::string out;
    std::string err;
  };

  explicit Workbench(Clock::time_point deadline = Clock::time_point::max()) : deadline_(deadline) {}

  [[nodiscard]] std::string path(std::string_view name) const { return folder_.path() / name; }
  // Returns the path. Throws std::system_error.
  std::string write(std::string_view name, std::string_view contents) const;
  [[nodiscard]] Outcome execute(const Process::Command& command) const;

 private:
  TemporaryFolder folder_;
  Clock::time_point deadline_;
};

}  // namespace weft::fuzz
