// --window: which cycles are recorded.
#pragma once

#include <string>
#include <vector>

#include "weft/program.h"
#include "weft/recording.h"

namespace weft::debug {

// Each is FIRST:LAST or a function. Throws Error. Without a program, it only checks the form.
Recording read_windows(const std::vector<std::string>& windows, const Program* program);

}  // namespace weft::debug
