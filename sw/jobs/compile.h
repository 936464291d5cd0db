// From the file that a user names to a program.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "weft/program.h"

namespace weft::jobs {

// Reads an ELF file, or compiles a source with these further flags and files for `weft cc`.
Program program_of(const std::filesystem::path& file, const std::vector<std::string>& flags = {});

// The flags that give a source's program its lines and types.
std::vector<std::string> debug_flags(const std::filesystem::path& source);

}  // namespace weft::jobs
