// Innermost loops, and whether they are simple enough to rewrite.
#pragma once

#include <stdexcept>

#include "program.h"
#include "source.h"

namespace weft::sched {

// Keeps a branch across an unrolled body within its 4 KiB.
inline constexpr size_t longest_body = 900;

// Why a loop stays as it is, or is not unrolled.
class Refusal : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Extent {
  size_t first, last;  // nodes
};

std::vector<Extent> innermost_loops(const Program& program);

// The nodes whose target is not given by a label.
std::vector<size_t> branches_by_distance(const Program& program, const Source& source);

// Straight-line code with one test: the closing branch, or else an exit before a closing jump.
struct Loop {
  // Throws Refusal.
  Loop(const Program& program, const Source& source, std::span<const size_t> by_distance,
       Extent extent);

  Code code;
  size_t test;
  bool entered_midway = false;
  Code preheader;  // straight-line code that is the only way in, if there is any
  Registers live_at_head, live_at_exit;

  [[nodiscard]] bool tests_last() const { return test + 1 == code.size(); }
  [[nodiscard]] unsigned first_line() const { return code.front().line; }
  [[nodiscard]] unsigned last_line() const { return code.back().line; }

  // The registers that the loop does not name, and whose values nothing will use.
  [[nodiscard]] Registers free_registers() const;
};

}  // namespace weft::sched
