#include "tools.h"

#include <fcntl.h>
#include <libelf.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <stdexcept>

#include "device_tools.h"
#include "weft/config.h"
#include "weft/paths.h"
#include "weft/process.h"
#include "weft/read_file.h"

namespace weft::cc {
namespace {

namespace fs = std::filesystem;

const fs::path libc_folder = device_tools::libc_folder;

fs::path flang() {
  if (device_tools::llvm_release < 22) {
    throw std::runtime_error("Fortran needs LLVM 22, and Weft was built with clang " +
                             std::to_string(device_tools::llvm_release));
  }
  const char* chosen = std::getenv("WEFT_FLANG");
  fs::path program = chosen != nullptr ? chosen : llvm_program("flang-new");
  if (access(program.c_str(), X_OK) != 0) {
    throw std::runtime_error("Fortran needs flang, and there is none at " + program.string() +
                             ": install the package flang-" +
                             std::to_string(device_tools::llvm_release));
  }
  return program;
}

// flang's own idea of the extensions differs between its releases.
Words source_form(const Argument& source) {
  const std::string extension = fs::path(source.file()).extension();
  if (!source.type.empty()) return {"-x", source.type};
  const bool free = std::isdigit(extension.back()) != 0 && !extension.ends_with("77");
  const bool macros = extension[1] == 'F' || extension == ".fpp";
  return {free ? "-ffree-form" : "-ffixed-form", macros ? "-cpp" : "-nocpp", "-x", "f95"};
}

std::set<std::string> archive_symbols(std::initializer_list<fs::path> archives) {
  std::set<std::string> names;
  elf_version(EV_CURRENT);
  for (const fs::path& archive : archives) {
    const FileDescriptor file(open(archive.c_str(), O_RDONLY | O_CLOEXEC));
    Elf* elf = elf_begin(file.get(), ELF_C_READ_MMAP, nullptr);
    if (elf == nullptr) throw std::runtime_error("cannot read " + archive.string());
    size_t count = 0;
    const Elf_Arsym* symbols = elf_getarsym(elf, &count);
    for (size_t i = 0; i + 1 < count; ++i) names.emplace(symbols[i].as_name);
    elf_end(elf);
  }
  return names;
}

}  // namespace

fs::path llvm_program(const std::string& name) {
  return fs::canonical(device_tools::clang).parent_path() / name;
}

Words offered(const Words& flags) {
  return Words{"--start-no-unused-arguments"} + flags + Words{"--end-no-unused-arguments"};
}

Words clang_command(const CommandLine& line) {
  Words flags{"-fno-exceptions", "-fno-rtti", "-fno-threadsafe-statics"};
  // No frame can step over the driver's guard. Only clang's inner options reach a bare target.
  flags += Words{"-Xclang", "-fstack-clash-protection",
                 "-mstack-probe-size=" + std::to_string(guard_bytes)};
  if (line.has(Language::Cxx)) {  // libc++'s headers wrap the C library's, so they come first.
    flags += Words{"-isystem", paths::built("c++"), "-isystem",
                   llvm_program("../include/c++/v1").lexically_normal()};
  }
  flags.insert(flags.end(), device_tools::flags.begin(), device_tools::flags.end());
  for (const char* folder : device_tools::shared_includes) {
    flags += Words{"-isystem", paths::shared(folder)};
  }
  return Words{device_tools::clang} + offered(flags);
}

Words flang_command(const CommandLine& line, const Argument& source,
                    const fs::path& module_folder) {
  Words command{flang(), "-fno-pic", "-I", module_folder, "-module-dir", module_folder};
  for (const std::string_view flag : device_tools::flags) {
    if (flag.starts_with("--target") || flag.starts_with("-m") || flag.starts_with("-O")) {
      command.emplace_back(flag);
    }
  }
  return command + source_form(source) + line.flags_for(Language::Fortran) + source.words;
}

Words runtime_libraries() {
  return {"-L" + paths::built("").string(),
          "-L" + libc_folder.string(),
          "-zexecstack",  // for an internal procedure of Fortran that is passed as an argument
          "--wrap=fdopen",
          "--wrap=fclose",
          "--wrap=fflush",
          "-lweft_kernels",
          "-lweft",
          "-lweft_languages",
          "-lc",
          "-lm",
          device_tools::libgcc};
}

Words linker_script() { return {"-T", paths::built("weft.ld")}; }

std::set<std::string> runtime_symbols() {
  return archive_symbols({paths::built("libweft.a"), paths::built("libweft_languages.a")});
}

std::set<std::string> c_library_symbols() {
  return archive_symbols({libc_folder / "libc.a", libc_folder / "libm.a", device_tools::libgcc});
}

int run(const Words& command, const fs::path& log) {
  if (log.empty()) return Process(command).wait();
  const FileDescriptor file(open(log.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600));
  return Process(command, {{STDOUT_FILENO, file.get()}, {STDERR_FILENO, file.get()}}).wait();
}

Words read_lines(const fs::path& file) {
  Words lines;
  const std::string text = fs::is_regular_file(file) ? read_file(file) : "";
  for (const std::string_view line : split_lines(text)) {
    lines.emplace_back(line.substr(0, line.find_last_not_of("\r\n") + 1));
  }
  return lines;
}

}  // namespace weft::cc
