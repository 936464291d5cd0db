// Where Weft's own files are. A build folder has the layout of an installed prefix.
#pragma once

#include <filesystem>

namespace weft::paths {

// The folder with bin/, lib/weft/ and share/weft/. Throws std::runtime_error if it has gone.
std::filesystem::path prefix();

// Whether that is an installation, whose files never change, rather than a build folder.
bool is_installed();

// What the build made: a program, or a file such as "kernels.elf".
std::filesystem::path program(const char* name);
std::filesystem::path built(const char* name);

// A file or folder that CMake's weft_share() was given, by its path in the repository.
std::filesystem::path shared(const char* name);

// Where simulators and FPGA tools are kept: the build folder, or else the user's cache.
std::filesystem::path cache();

// The qemu-riscv64 to use unless the user names one. It need not exist.
std::filesystem::path qemu();

}  // namespace weft::paths
