#include "weft/config.h"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <bit>
#include <charconv>
#include <filesystem>
#include <limits>
#include <set>
#include <stdexcept>

namespace weft {
namespace {

namespace fs = std::filesystem;

constexpr uint64_t kib = 1024;
constexpr uint64_t mib = 1024 * kib;

template <typename... Args>
[[noreturn]] void reject(fmt::format_string<Args...> format, Args&&... args) {
  throw std::runtime_error(fmt::format(format, std::forward<Args>(args)...));
}

fs::path locate(std::string_view name_or_path) {
  fs::path named = fs::path(WEFT_CONFIG_DIR) / fmt::format("{}.toml", name_or_path);
  if (fs::is_regular_file(named)) return named;
  if (fs::is_regular_file(name_or_path)) return name_or_path;
  std::set<std::string> names;
  for (const auto& entry : fs::directory_iterator(WEFT_CONFIG_DIR)) {
    names.insert(entry.path().stem());
  }
  reject("no configuration '{}': give one of {}, or the path of a TOML file", name_or_path,
         fmt::join(names, ", "));
}

uint32_t parse_number(std::string_view key, std::string_view text) {
  uint32_t number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  const std::string_view suffix(end, text.end());
  uint64_t unit = suffix.empty() ? 1 : 0;
  if (suffix == "K" || suffix == "KiB") unit = kib;
  if (suffix == "M" || suffix == "MiB") unit = mib;
  if (error != std::errc() || unit == 0 || number * unit > std::numeric_limits<uint32_t>::max()) {
    reject("'{}' is no value for {}: give a whole number below 2^32, such as 4, 256KiB or 16MiB",
           text, key);
  }
  return number * unit;
}

void assign(Config& config, std::string_view key, std::string_view value) {
  if (key == "lanes") {
    config.lanes = parse_number(key, value);
  } else if (key == "vlen") {
    config.vlen = parse_number(key, value);
  } else if (key == "memory") {
    config.memory = parse_number(key, value);
  } else {
    reject("unknown key '{}': the keys are lanes, vlen and memory", key);
  }
}

}  // namespace

Config Config::load(std::string_view name_or_path) {
  const fs::path path = locate(name_or_path);
  Config config{.name = path.stem()};
  try {
    const toml::table table = toml::parse_file(path.string());
    for (const auto& [key, node] : table) {
      if (!node.is_integer() && !node.is_string()) reject("{} must be a whole number", key.str());
      assign(config, key,
             node.is_string() ? node.ref<std::string>() : std::to_string(node.ref<int64_t>()));
    }
    for (const char* key : {"lanes", "vlen", "memory"}) {
      if (!table.contains(key)) reject("the key {} is missing", key);
    }
    config.validate();
  } catch (const toml::parse_error& error) {
    reject("{}:{}: {}", path.string(), error.source().begin.line, error.description());
  } catch (const std::runtime_error& error) {
    reject("{}: {}", path.string(), error.what());
  }
  return config;
}

void Config::set(std::string_view assignment) {
  const size_t equals = assignment.find('=');
  if (equals == std::string_view::npos) reject("'{}' is not of the form key=value", assignment);
  assign(*this, assignment.substr(0, equals), assignment.substr(equals + 1));
}

void Config::validate() const {
  if (!std::has_single_bit(lanes) || lanes > 8)
    reject("lanes is {}: it must be 1, 2, 4 or 8", lanes);
  if (!std::has_single_bit(vlen) || vlen < 128 * lanes || vlen > 16384) {
    reject("vlen is {}: with {} lanes it must be a power of two from {} to 16384", vlen, lanes,
           128 * lanes);
  }
  if (memory % (4 * kib) != 0 || memory < 64 * kib || memory > 128 * mib) {
    reject("memory is {} bytes: it must be a multiple of 4KiB from 64KiB to 128MiB", memory);
  }
}

}  // namespace weft
