// Runs one point of a sweep.
#pragma once

#include "sw/sweep/grid.h"
#include "weft/program.h"

namespace weft::sweep {

// Returns the result columns before the id. A program's failure is a result too. Throws Error if
// the simulator fails, and jobs::Interrupted at a signal.
Row run_point(const Point& point, const Program& program, const Options& options);

}  // namespace weft::sweep
