#include "weft/config.h"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cctype>
#include <charconv>
#include <filesystem>
#include <limits>
#include <set>
#include <stdexcept>

#include "keys.h"
#include "weft/paths.h"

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
  const std::array folders{paths::shared("rtl/configs"), paths::shared("toolchain/config/presets")};
  for (const fs::path& folder : folders) {
    fs::path named = folder / fmt::format("{}.toml", name_or_path);
    if (fs::is_regular_file(named)) return named;
  }
  if (fs::is_regular_file(name_or_path)) return name_or_path;
  std::set<std::string> names;
  for (const fs::path& folder : folders) {
    for (const auto& entry : fs::directory_iterator(folder)) names.insert(entry.path().stem());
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

// "a, b or c"
template <typename Items>
std::string choices(const Items& items) {
  if (items.size() == 1) return fmt::to_string(items.front());
  return fmt::format("{} or {}", fmt::join(items.begin(), items.end() - 1, ", "), items.back());
}

uint64_t parse_word(const Key& key, std::string_view text) {
  const auto word = std::ranges::find(key.words, text);
  if (word != key.words.end()) return word - key.words.begin();
  if (key.words.front() == "off") {
    if (text == "false" || text == "0") return 0;
    if (text == "true" || text == "1" || text == "on") return 1;
  }
  reject("'{}' is no value for {}: give {}", text, key.name, choices(key.words));
}

std::string text_of(const Key& key, uint64_t value) {
  if (key.or_auto && value == 0) return "auto";
  return value < key.words.size() ? std::string(key.words[value]) : std::to_string(value);
}

bool is_default(const Key& key, const Config& config) {
  return key.field.get(config) == key.field.get(Config());
}

const Key& find_key(std::string_view name) {
  const auto key = std::ranges::find(keys(), name, &Key::name);
  if (key != keys().end()) return *key;
  std::vector<std::string_view> names;
  for (const Key& known : keys()) names.push_back(known.name);
  reject("unknown key '{}': the keys are {}", name, fmt::join(names, ", "));
}

void assign(Config& config, const Key& key, std::string_view text) {
  if (key.or_auto && text == "auto") return key.field.set(config, 0);
  key.field.set(config, key.words.empty() ? parse_number(key.name, text) : parse_word(key, text));
}

std::string text_of(const Key& key, const toml::node& node) {
  if (node.is_string()) return node.ref<std::string>();
  if (node.is_integer()) return std::to_string(node.ref<int64_t>());
  if (key.words.empty()) reject("{} must be a whole number", key.name);
  if (!node.is_boolean()) reject("{} must be {}", key.name, choices(key.words));
  return fmt::to_string(node.ref<bool>());
}

}  // namespace

Config Config::load(std::string_view name_or_path) {
  const fs::path path = locate(name_or_path);
  Config config{.name = path.stem()};
  try {
    const toml::table table = toml::parse_file(path.string());
    for (const auto& [name, node] : table) {
      const Key& key = find_key(name);
      assign(config, key, text_of(key, node));
    }
    for (const Key& key : keys()) {
      if (key.required && !table.contains(key.name)) reject("the key {} is missing", key.name);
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
  assign(*this, find_key(assignment.substr(0, equals)), assignment.substr(equals + 1));
}

void Config::validate() const {
  for (const Key& key : keys()) {
    const uint64_t value = key.field.get(*this);
    if ((value >= key.least && value <= key.most) || (key.or_auto && value == 0)) continue;
    reject("{} is {}: it must be from {} to {}", key.name, value, key.least, key.most);
  }
  if (!std::has_single_bit(lanes) || lanes > 8)
    reject("lanes is {}: it must be 1, 2, 4 or 8", lanes);
  if (!std::has_single_bit(vlen) || vlen < 128 * lanes || vlen > 16384) {
    reject("vlen is {}: with {} lanes it must be a power of two from {} to 16384", vlen, lanes,
           128 * lanes);
  }
  if (memory % (4 * kib) != 0 || memory < 64 * kib || memory > 128 * mib) {
    reject("memory is {} bytes: it must be a multiple of 4KiB from 64KiB to 128MiB", memory);
  }
  if (outside % (4 * kib) != 0)
    reject("outside is {} bytes: it must be a multiple of 4KiB", outside);
  if (tiles() * memory > 4096 * mib) {
    reject("{} tiles with a memory of {} bytes each have more than 4096MiB together", tiles(),
           memory);
  }
}

void Config::validate_for_rtl() const {
  validate();
  for (const Key& key : keys()) {
    const uint64_t value = key.field.get(*this);
    std::vector<std::string> allowed;
    if (key.macro.empty() && !key.at_run_time)
      allowed.push_back(text_of(key, key.field.get(Config())));
    for (const uint32_t other : key.rtl_values) allowed.push_back(text_of(key, other));
    if (allowed.empty() || std::ranges::count(allowed, text_of(key, value)) != 0) continue;
    reject("{}={} needs the target model: in the RTL, {} is {}", key.name, text_of(key, value),
           key.name, choices(allowed));
  }
}

std::vector<std::string> Config::changes_from(const Config& base) const {
  std::vector<std::string> assignments;
  for (const Key& key : keys()) {
    const uint64_t value = key.field.get(*this);
    if (value == key.field.get(base)) continue;
    assignments.push_back(fmt::format("{}={}", key.name, text_of(key, value)));
  }
  return assignments;
}

std::vector<std::string> Config::macros() const {
  validate_for_rtl();
  std::vector<std::string> definitions;
  for (const Key& key : keys()) {
    if (is_default(key, *this) || key.at_run_time) continue;
    definitions.push_back(fmt::format("{}={}", key.macro, key.field.get(*this)));
  }
  if (has_node()) definitions.emplace_back("WEFT_NODE=1");
  return definitions;
}

std::string Config::toml(bool annotated) const {
  std::string text;
  for (const Key& key : keys()) {
    if (!annotated && is_default(key, *this)) continue;
    const std::string value = text_of(key, key.field.get(*this));
    const std::string line =
        fmt::format("{0} = {1}{2}{1}", key.name, std::isdigit(value[0]) ? "" : "\"", value);
    text += annotated ? fmt::format("{:<26} # {}\n", line, key.meaning) : line + '\n';
  }
  return text;
}

}  // namespace weft
