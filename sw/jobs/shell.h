// Commands for the user to paste into a shell.
#pragma once

#include <string>
#include <vector>

namespace weft::jobs {

std::string shell_command(const std::vector<std::string>& words);

}  // namespace weft::jobs
