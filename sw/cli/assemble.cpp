#include "assemble.h"

#include <fmt/core.h>

#include <cstdlib>
#include <filesystem>

#include "output.h"
#include "weft/assembler.h"
#include "weft/disassembler.h"
#include "weft/errors.h"

namespace weft::cli {
namespace {

namespace fs = std::filesystem;

void write(const std::string& input, const std::string& output, const std::string& contents) {
  if (std::error_code error;
      fs::is_regular_file(input, error) && fs::equivalent(input, output, error)) {
    throw Error(fmt::format("the output would replace {}; name another file with -o", input));
  }
  write_output(output, contents);
}

}  // namespace

int assemble(const AssembleOptions& options) {
  const bool piped = options.file == "-";
  const std::string beside =
      piped ? "a.o" : fs::path(options.file).filename().replace_extension(".o");
  try {
    const Object object = assemble_file(
        piped ? "/dev/stdin" : options.file,
        {{options.include_folders.begin(), options.include_folders.end()}, options.definitions});
    fmt::print(stderr, "{}", object.warnings);
    write(options.file, options.output.empty() ? beside : options.output, object.elf());
  } catch (const AssemblyError& error) {
    fmt::print(stderr, "{}\n", error.what());
    return EXIT_FAILURE;
  }
  return EXIT_SUCCESS;
}

int disassemble(const DisassembleOptions& options) {
  write(options.file, options.output, disassemble(Binary(options.file)));
  return EXIT_SUCCESS;
}

}  // namespace weft::cli
