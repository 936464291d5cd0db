// `weft bench`.
#pragma once

#include <string>
#include <vector>

#include "run.h"

namespace weft::cli {

struct BenchOptions {
  RunOptions machine;
  std::vector<std::string> kernels;
  std::string suite;  // by default, both
  std::string json, svg, record, recorded;
  bool simulation = false;
  std::string qemu;
};

// Returns 1 if a row failed. Throws what the driver throws.
int bench(const BenchOptions& options);

}  // namespace weft::cli
