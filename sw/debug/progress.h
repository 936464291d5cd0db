// Shows how a long run is getting on, if standard error is a terminal, and says anywhere if it
// spins.
#pragma once

#include <chrono>

#include "weft/device.h"

namespace weft::debug {

// The line stands to the right of the cursor, and goes before the program can print.
class ProgressLine {
 public:
  explicit ProgressLine(const Program& program);
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() { erase(); }

  void update(const Progress& progress);

 private:
  using Clock = std::chrono::steady_clock;

  void erase();
  void report_spin(const Progress& progress);

  const Program& program_;
  bool shown_ = false;
  bool told_of_spin_ = false;
  Clock::time_point began_ = Clock::now(), due_;
};

}  // namespace weft::debug
