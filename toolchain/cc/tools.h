// How clang, flang and lld are started for the device.
#pragma once

#include <filesystem>
#include <set>
#include <string>

#include "command_line.h"

namespace weft::cc {

// The flags, marked so that clang does not warn of those that it has no use for.
Words offered(const Words& flags);

// clang with the defaults. The user's arguments follow, and so override them.
Words clang_command(const CommandLine& line);

// The same for flang and one source, with the user's flags. Throws if flang is not installed.
Words flang_command(const CommandLine& line, const Argument& source,
                    const std::filesystem::path& module_folder);

// lld's arguments for the runtime and the libraries, and for the linker script.
Words runtime_libraries();
Words linker_script();

// One of LLVM's programs, of the same release as clang.
std::filesystem::path llvm_program(const std::string& name);

// The symbols that Weft's own libraries define, and those that the C library does.
std::set<std::string> runtime_symbols();
std::set<std::string> c_library_symbols();

// Runs a command and returns its exit code. With a `log`, both of its output streams go there.
int run(const Words& command, const std::filesystem::path& log = {});

// The lines of a text file without their endings, or none if there is no such file.
Words read_lines(const std::filesystem::path& file);

}  // namespace weft::cc
