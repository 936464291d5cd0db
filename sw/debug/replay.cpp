#include "sw/debug/replay.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "sw/jobs/shell.h"

namespace weft::debug {
namespace {

constexpr uint64_t cycles_before = 400, cycles_after = 100;

// Each has a value.
constexpr std::array dropped_options{"--wave",   "--rtl-wave", "--timeline", "--report",
                                     "--window", "--stats",    "--gdb",      "--log-commits"};

}  // namespace

std::string replay_command(const std::vector<std::string>& words, uint64_t cycle) {
  const auto arguments = std::ranges::find(words, "--");
  std::vector<std::string> replay;
  for (auto word = words.begin(); word < arguments; ++word) {
    const std::string option = word->substr(0, word->find('='));
    if (option == "--log-commits") replay.emplace_back("--check");  // which it implied
    if (std::ranges::count(dropped_options, option) == 0) {
      if (option != "--summary") replay.push_back(*word);
    } else if (option == *word && word + 1 < arguments) {
      ++word;
    }
  }
  replay.insert(replay.end(), {"--wave", "replay.fst", "--window",
                               fmt::format("{}:{}", cycle - std::min(cycle, cycles_before),
                                           cycle + cycles_after)});
  replay.insert(replay.end(), arguments, words.end());
  return jobs::shell_command(replay);
}

}  // namespace weft::debug
