#include "sw/jobs/compile.h"

#include "sw/jobs/interrupts.h"
#include "weft/compiler.h"
#include "weft/process.h"

namespace weft::jobs {

Program program_of(const std::filesystem::path& file, const std::vector<std::string>& flags) {
  if (!is_source_file(file)) return Program(file);
  const Interrupts until_the_folder_has_gone;
  const TemporaryFolder folder;
  const std::filesystem::path elf = folder.path() / "program.elf";
  build_executable(file, elf, flags);
  return {elf, file};
}

// A flag would take a .s file past Weft's own assembler, which makes a line table unasked.
std::vector<std::string> debug_flags(const std::filesystem::path& source) {
  if (source.extension() == ".s") return {};
  return {"-g"};
}

}  // namespace weft::jobs
