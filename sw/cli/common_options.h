// What the options of several commands share.
#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <string>

#include "sw/formats/number.h"

namespace weft::cli {

inline constexpr const char* set_help = "Change a parameter; 'weft config --all' lists them";

inline std::string whole_number(const std::string& text) {
  const bool valid = formats::number_in<uint64_t>(text) && !text.starts_with('0');
  return valid ? "" : fmt::format("'{}' is not a whole number from 1, such as 1000000", text);
}

}  // namespace weft::cli
