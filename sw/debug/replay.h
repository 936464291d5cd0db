// The command that shows a failure again.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace weft::debug {

// The same run of `weft`, with a wave of the cycles that led to `cycle` and none of its other
// files.
std::string replay_command(const std::vector<std::string>& words, uint64_t cycle);

}  // namespace weft::debug
