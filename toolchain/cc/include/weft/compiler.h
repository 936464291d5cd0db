// Stock clang, set up for the device and its runtime.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace weft {

// Runs clang with `arguments`, which override the defaults -O2 -march=rv64gcv, and returns its
// exit code. Diagnostics go to standard error.
int run_compiler(const std::vector<std::string>& arguments);

// Whether the file's name is that of a source that clang compiles.
bool is_source_file(const std::filesystem::path& file);

}  // namespace weft
