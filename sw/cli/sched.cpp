#include "sched.h"

#include <fmt/core.h>

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <iostream>
#include <set>
#include <sstream>

#include "weft/output_file.h"
#include "weft/read_file.h"
#include "weft/scheduler.h"

namespace weft::cli {
namespace {

[[noreturn]] void fail(std::string_view action, std::string_view file, int error) {
  throw std::runtime_error(fmt::format("cannot {} {}: {}", action, file, std::strerror(error)));
}

std::string read_source(const std::string& file) {
  if (file == "-") return (std::ostringstream() << std::cin.rdbuf()).str();
  if (std::filesystem::is_directory(file)) fail("read", file, EISDIR);
  return read_file(file);
}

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
  const std::string source = read_source(options.file);
  if (extension == ".S") reject_preprocessing(options.file, source);

  const sched::Result result =
      sched::schedule(source, options.file == "-" ? "<stdin>" : options.file, table,
                      {.unroll = options.unroll,
                       .no_alias = options.no_alias,
                       .loops = options.loops,
                       .assembly = {.include_folders = {options.include_folders.begin(),
                                                        options.include_folders.end()}}});

  const bool piped = options.output == "-";
  if (piped) {
    if (!(std::cout << result.text << std::flush)) fail("write", "the output", errno);
  } else {
    OutputFile file(options.output);
    file.stage(result.text);
    file.commit();
  }
  (piped ? std::cerr : std::cout) << result.report(options.timeline);
  return 0;
}

}  // namespace weft::cli
