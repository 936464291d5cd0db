// The experiments. docs/classics.md explains them.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "sw/formats/plot.h"
#include "weft/program.h"

namespace weft::classics {

struct Findings {
  std::string text;
  std::vector<formats::Panel> panels;
};

struct Experiment {
  const char* name;
  Findings (*run)(const Program& kernels);
};

std::span<const Experiment> experiments();

}  // namespace weft::classics
