// The points of a sweep: every program on every machine, with every value of each variable.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "sw/formats/table.h"
#include "sw/sweep/options.h"
#include "weft/config.h"

namespace weft::sweep {

using formats::Row;

struct Point {
  Row values;  // on each axis
  size_t program = 0;
  Config config;
  std::vector<std::string> arguments;
  std::string flaw;  // why the target has no such machine
};

class Grid {
 public:
  static constexpr size_t most_points = 100'000;

  // Throws std::runtime_error, naming it, for a key or a value that no point can have.
  explicit Grid(const Options& options);

  [[nodiscard]] size_t size() const { return size_; }
  [[nodiscard]] Row names() const;
  // The last axis changes fastest.
  [[nodiscard]] Point at(size_t index) const;

 private:
  struct Axis {
    std::string name;
    Row values;
  };

  void add_axis(Axis axis);
  void check_values() const;
  [[nodiscard]] std::vector<size_t> places(size_t index) const;

  const Options& options_;
  std::vector<Axis> axes_;  // the program, the configuration, the settings, the variables
  std::vector<Config> configs_;
  size_t size_ = 1;
};

}  // namespace weft::sweep
