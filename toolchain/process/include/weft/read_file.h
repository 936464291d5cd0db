// Reads a whole file.
#pragma once

#include <filesystem>
#include <string>

namespace weft {

// Throws std::system_error, naming the file.
std::string read_file(const std::filesystem::path& file);

}  // namespace weft
