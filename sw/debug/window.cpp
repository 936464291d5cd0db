#include "sw/debug/window.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <ranges>

#include "sw/formats/number.h"
#include "sw/jobs/function_name.h"
#include "weft/errors.h"

namespace weft::debug {
namespace {

// A function's name may have "::" in it.
bool is_range(const std::string& window) {
  return window.empty() || window.find_first_of(":-+0123456789") == 0;
}

void read_range(const std::string& window, Recording& recording) {
  const auto read = [](const std::string& text, uint64_t& cycle) {
    const auto number = formats::number_in<uint64_t>(text);
    cycle = number.value_or(cycle);
    return number || text.empty();
  };
  const size_t colon = window.find(':');
  if (colon == std::string::npos || !read(window.substr(0, colon), recording.first) ||
      !read(window.substr(colon + 1), recording.last) || recording.first > recording.last) {
    throw Error(fmt::format(
        "'{}' is no window: give a function, or cycles in rising order, as in 1000:2000", window));
  }
}

uint64_t find_function(const Program& program, const std::string& name) {
  if (const auto address = program.find_code(name)) return *address;
  std::map<uint64_t, std::string> found;
  for (const Program::Segment& segment : program.segments()) {
    for (uint64_t at = segment.address; at < segment.address + segment.data.size(); at += 2) {
      const auto function = program.function_at(at);
      if (function && function->second == at && jobs::answers_to(function->first, name)) {
        found[at] = source_name(function->first);
      }
    }
  }
  if (found.size() == 1) return found.begin()->first;
  if (found.empty()) {
    throw Error(
        fmt::format("{} has no function '{}'; it may have been inlined", program.name(), name));
  }
  throw Error(fmt::format("{} has several functions '{}'; choose one: {}", program.name(), name,
                          fmt::join(std::views::values(found), ", ")));
}

}  // namespace

Recording read_windows(const std::vector<std::string>& windows, const Program* program) {
  const auto ranges = std::ranges::count_if(windows, is_range);
  if (ranges > 1 || std::ssize(windows) - ranges > 1) {
    throw Error("--window takes at most one range of cycles and one function");
  }
  Recording recording;
  for (const std::string& window : windows) {
    if (is_range(window)) {
      read_range(window, recording);
    } else if (program != nullptr) {
      recording.function = find_function(*program, window);
    }
  }
  return recording;
}

}  // namespace weft::debug
