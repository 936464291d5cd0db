// The keys of a configuration.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

#include "weft/config.h"

namespace weft {

struct Key {
  struct Field {
    uint64_t (*get)(const Config&);
    void (*set)(Config&, uint64_t);
  };

  std::string_view name;
  Field field;
  std::string_view meaning;

  // A number's range. Config::validate has the rules that a range cannot state.
  uint32_t least = 0;
  uint32_t most = UINT32_MAX;
  bool or_auto = false;                   // which is 0
  std::vector<std::string_view> words{};  // or the names of the values 0, 1 and so on

  std::string_view macro{};            // in the RTL, which otherwise has only the default
  std::vector<uint32_t> rtl_values{};  // if the RTL lacks some
  bool at_run_time = false;            // it is around the RTL, whose simulator takes any value
  bool required = false;               // in a file
};

template <auto Member>
inline constexpr Key::Field field_of{
    [](const Config& config) { return static_cast<uint64_t>(config.*Member); },
    [](Config& config, uint64_t value) {
      config.*Member = static_cast<std::remove_reference_t<decltype(config.*Member)>>(value);
    }};

std::span<const Key> keys();

}  // namespace weft
