// A machine's parameters, read from the file that also sets the RTL's.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace weft {

inline constexpr uint64_t memory_base = 0x8000'0000;

struct Config {
  std::string name;
  unsigned lanes = 0;
  unsigned vlen = 0;    // bits in a vector register
  uint64_t memory = 0;  // bytes, from memory_base

  // Reads a configuration of rtl/configs by name ("lanes4"), or any TOML file by path.
  // Throws std::runtime_error, naming the key, if the file does not describe a valid machine.
  static Config load(std::string_view name_or_path);

  // Applies "key=value". A size may end in K, KiB, M or MiB. Call validate() after the last one.
  void set(std::string_view assignment);

  // Throws std::runtime_error unless the RTL can be built with these parameters.
  void validate() const;

  [[nodiscard]] unsigned peak_flops_per_cycle() const { return 2 * lanes; }  // in FP64
};

}  // namespace weft
