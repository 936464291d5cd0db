#include "sched.h"

#include <fmt/core.h>

#include <filesystem>
#include <set>
#include <sstream>

#include "output.h"
#include "weft/read_file.h"
#include "weft/scheduler.h"

namespace weft::cli {
namespace {

// The assembler would take these for comments, and so see other code than the compiler will.
void reject_preprocessing(const std::string& file, const std::string& source) {
  const std::set<std::string> directives{"define", "if", "ifdef", "ifndef", "include"};
  std::istringstream lines(source);
  unsigned number = 1;
  for (std::string line; std::getline(lines, line); ++number) {
    char mark = 0;
    std::string word;
    std::istringstream(line) >> mark >> word;
    if (mark != '#' || !directives.contains(word.substr(0, word.find_first_of("(<\"!")))) continue;
    throw std::runtime_error(fmt::format(
        "{0}:{1}: this needs the C preprocessor: schedule the output of `weft cc -E {0}`", file,
        number));
  }
}

}  // namespace

int schedule(const SchedOptions& options) {
  const auto table = sched::LatencyTable::load(options.machine);
  const std::string extension = std::filesystem::path(options.file).extension();
  if (std::set<std::string>{".c", ".cc", ".cpp", ".f", ".f90"}.contains(extension)) {
    throw std::runtime_error(
        fmt::format("{0} is not assembly: schedule the output of `weft cc -S {0}`", options.file));
  }
  const std::string source = read_file(options.file == "-" ? "/dev/stdin" : options.file);
  if (extension == ".S") reject_preprocessing(options.file, source);

  const sched::Result result =
      sched::schedule(source, options.file == "-" ? "<stdin>" : options.file, table,
                      {.unroll = options.unroll,
                       .no_alias = options.no_alias,
                       .loops = options.loops,
                       .assembly = {.include_folders = {options.include_folders.begin(),
                                                        options.include_folders.end()}}});

  write_output(options.output, result.text);
  fmt::print(options.output == "-" ? stderr : stdout, "{}", result.report(options.timeline));
  return 0;
}

}  // namespace weft::cli
