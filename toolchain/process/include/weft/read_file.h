// Reads a whole file, and cuts text into lines.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace weft {

// It may be a pipe. Throws std::runtime_error, naming the file, also if that is a folder or is
// larger than the limit.
std::string read_file(const std::filesystem::path& file, uint64_t most_bytes = 1 << 30);

// Each with its ending, which is LF, CR LF or CR.
std::vector<std::string_view> split_lines(std::string_view text);

}  // namespace weft
