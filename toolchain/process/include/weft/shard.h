// One of several parts of a job, as --shard names it.
#pragma once

#include <charconv>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

namespace weft {

struct Shard {
  // From "i/n". Throws std::runtime_error.
  explicit Shard(std::string_view text) {
    const size_t slash = text.find('/');
    part = number_in(text.substr(0, slash));
    parts = slash == std::string_view::npos ? 0 : number_in(text.substr(slash + 1));
    if (part == 0 || part > parts) {
      throw std::runtime_error("--shard is '" + std::string(text) +
                               "': give i/n with i from 1 to n, such as 2/8");
    }
  }

  // Items are dealt out in turn, from 0.
  [[nodiscard]] bool has(uint64_t item) const { return item % parts == part - 1; }

  uint64_t part, parts;

 private:
  // Zero unless all of the text is a number.
  static uint64_t number_in(std::string_view text) {
    uint64_t number = 0;
    return std::from_chars(text.begin(), text.end(), number).ptr == text.end() ? number : 0;
  }
};

}  // namespace weft
