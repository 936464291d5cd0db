// A machine's parameters, read from the file that also sets the RTL's.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace weft {

inline constexpr uint64_t memory_base = 0x8000'0000;

// The driver puts a guard above the heap. weft cc has a larger stack frame touch a word in every so
// many bytes, so that it cannot step over the guard.
inline constexpr unsigned guard_bytes = 256;

// When an instruction may start on the first results of another.
enum class Chaining : uint8_t {
  Off,       // never
  Flexible,  // at any time
  Slot,      // only in the cycle in which they appear
};

enum class ScalarFpu : uint8_t { Auto, Shared, Own };

// Each field but the name is a key of toolchain/config/keys.cpp, and starts with that key's
// default.
struct Config {
  std::string name;
  unsigned lanes = 0;
  unsigned vlen = 0;    // bits in a vector register
  uint64_t memory = 0;  // bytes, from memory_base

  Chaining chaining = Chaining::Flexible;
  bool skew = true;
  unsigned ports = 3;
  unsigned issue = 0, fp_window = 0;  // here and below, 0 is "auto": it depends on the lanes
  bool ecc = false;

  unsigned mesh_x = 1, mesh_y = 1;
  uint64_t outside = 0;  // bytes of memory beyond the tiles
  unsigned outside_latency = 100, outside_bandwidth = 4;

  // Only the timed model can change these.
  unsigned banks = 0, bank_busy = 1, bank_ports = 2;
  unsigned load_latency = 2, scalar_load_latency = 2, gather_interval = 1;
  unsigned add_latency = 4, multiply_latency = 7, fma_latency = 7, multiply_interval = 1;
  unsigned divide_latency = 18, divide_interval = 14, integer_latency = 2;
  unsigned register_latency = 4, register_ports = 0;
  bool split_fp = false, packed_fp32 = true;
  unsigned queue = 0;
  ScalarFpu scalar_fpu = ScalarFpu::Auto;
  unsigned clock_ps = 20'000;

  // Reads a configuration of rtl/configs or a preset by name ("lanes4"), or a TOML file by path.
  // Throws std::runtime_error, naming the key, if the file does not describe a valid machine.
  static Config load(std::string_view name_or_path);

  // Applies "key=value". A size may end in K, KiB, M or MiB. Call validate() after the last one.
  void set(std::string_view assignment);

  // Throws std::runtime_error, naming the key, unless the parameters describe a machine.
  void validate() const;

  // The same unless the RTL can be built with them.
  void validate_for_rtl() const;

  // This machine with every key that a file may leave out at its default.
  [[nodiscard]] Config plain() const {
    return {.name = name, .lanes = lanes, .vlen = vlen, .memory = memory};
  }

  // The assignments that turn `base` into this machine.
  [[nodiscard]] std::vector<std::string> changes_from(const Config& base) const;

  // The RTL's macros that are not at their defaults, as "WEFT_LANES=4".
  [[nodiscard]] std::vector<std::string> macros() const;

  // A file that load() reads. `annotated` adds the keys at their defaults, and what each means.
  [[nodiscard]] std::string toml(bool annotated = false) const;

  [[nodiscard]] unsigned tiles() const { return mesh_x * mesh_y; }
  // Whether each tile has routers, a DMA engine and synchronization beside it.
  [[nodiscard]] bool has_node() const { return tiles() > 1 || outside != 0; }
  [[nodiscard]] unsigned bank_count() const { return banks != 0 ? banks : 4 * lanes; }
  [[nodiscard]] unsigned peak_flops_per_cycle() const { return 2 * lanes; }  // in FP64
};

}  // namespace weft
