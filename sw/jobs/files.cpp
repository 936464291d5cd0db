#include "sw/jobs/files.h"

#include <fmt/core.h>

#include <algorithm>

#include "weft/errors.h"
#include "weft/output_file.h"

namespace weft::jobs {

void check_outputs(const std::vector<std::string>& outputs, std::vector<std::string> others) {
  namespace fs = std::filesystem;
  for (const std::string& output : outputs) {
    if (output.empty()) continue;
    const OutputFile writable(output);
    if (fs::is_other(output)) continue;  // a device or a pipe
    const fs::path place = fs::weakly_canonical(fs::absolute(output));
    const auto is_same = [&](const std::string& other) {
      std::error_code absent;
      return !other.empty() && (fs::equivalent(output, other, absent) ||
                                fs::weakly_canonical(fs::absolute(other), absent) == place);
    };
    if (std::ranges::any_of(others, is_same)) {
      throw Error(fmt::format("{} is named twice: each output needs a file of its own", output));
    }
    others.push_back(output);
  }
}

}  // namespace weft::jobs
