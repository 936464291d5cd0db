#include "weft/latency_table.h"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <filesystem>
#include <set>
#include <span>
#include <stdexcept>

#include "weft/automatic.h"
#include "weft/paths.h"

namespace weft::sched {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::string_view, class_count> class_names{"integer",
                                                                "multiply",
                                                                "multiply_high",
                                                                "divide",
                                                                "load",
                                                                "store",
                                                                "branch",
                                                                "csr",
                                                                "fp_load",
                                                                "fp_move",
                                                                "fp_add",
                                                                "fp_multiply",
                                                                "fp_divide",
                                                                "fp_divide_single",
                                                                "vector_load",
                                                                "vector_store",
                                                                "vector_fp_add",
                                                                "vector_fp_multiply",
                                                                "vector_fp_divide",
                                                                "vector_integer",
                                                                "vector_multiply",
                                                                "vector_divide",
                                                                "vector_permute"};

struct Number {
  std::string_view key;
  int* value;
  int least, most;
};

[[noreturn]] void reject(const toml::source_region& place, std::string_view message) {
  throw std::runtime_error(
      fmt::format("{}:{}: {}", place.path ? *place.path : "", place.begin.line, message));
}

const toml::table& section(std::string_view key, const toml::node& node) {
  if (!node.is_table()) reject(node.source(), fmt::format("{0} must be a section: [{0}]", key));
  return *node.as_table();
}

void assign(std::span<const Number> numbers, std::string_view key, const toml::node& node,
            std::string_view other_keys = "") {
  const auto found = std::ranges::find(numbers, key, &Number::key);
  if (found == numbers.end()) {
    std::string keys;
    for (const Number& number : numbers) keys += fmt::format(", {}", number.key);
    reject(node.source(), fmt::format("unknown key '{}': the keys here are {}{}", key,
                                      keys.substr(2), other_keys));
  }
  const auto value = node.value_exact<int64_t>();
  if (!value || *value < found->least || *value > found->most) {
    reject(node.source(),
           fmt::format("{} must be a whole number from {} to {}", key, found->least, found->most));
  }
  *found->value = static_cast<int>(*value);
}

void read_numbers(const toml::table& table, const std::vector<Number>& numbers) {
  for (const auto& [key, node] : table) assign(numbers, key, node);
}

void read_classes(const toml::table& table, ByClass<int>& cycles) {
  std::vector<Number> numbers;
  numbers.reserve(class_count);
  for (size_t i = 0; i < class_count; ++i) {
    numbers.push_back({class_names.at(i), &cycles.at(i), 1, LatencyTable::most_cycles});
  }
  read_numbers(table, numbers);
}

void read_pairs(const toml::table& users, LatencyTable& table) {
  for (const auto& [user, node] : users) {
    const auto* found = std::ranges::find(class_names, user.str());
    if (found == class_names.end()) {
      reject(node.source(), fmt::format("unknown class '{}': the classes are {}", user.str(),
                                        fmt::join(class_names, ", ")));
    }
    read_classes(section(fmt::format("latency_to.{}", user.str()), node),
                 table.latency_to.at(found - class_names.begin()));
  }
}

void read_key(std::string_view key, const toml::node& node, LatencyTable& table) {
  constexpr int longest = LatencyTable::longest_queue;
  if (key == "latency") {
    read_classes(section(key, node), table.latency);
  } else if (key == "interval") {
    read_classes(section(key, node), table.interval);
  } else if (key == "latency_to") {
    read_pairs(section(key, node), table);
  } else if (key == "fp_queue") {
    read_numbers(section(key, node),
                 {{"entries", &table.fp_queue.entries, 0, longest},
                  {"delay", &table.fp_queue.delay, 2, 20},
                  {"deferred_stores", &table.fp_queue.deferred_stores, 0, 4},
                  {"window", &table.fp_queue.window, 1, LatencyTable::widest_window}});
  } else if (key == "vector") {
    read_numbers(section(key, node), {{"lanes", &table.vector.lanes, 1, 1024},
                                      {"vlen", &table.vector.vlen, 64, 65536},
                                      {"queue", &table.vector.queue, 1, longest}});
    if (!table.vector.lanes || !table.vector.vlen) {
      reject(node.source(), "[vector] needs both lanes and vlen");
    }
  } else if (key == "shared_write_port" || key == "dual_issue") {
    if (!node.is_boolean()) reject(node.source(), fmt::format("{} must be true or false", key));
    (key == "dual_issue" ? table.dual_issue : table.shared_write_port) = node.ref<bool>();
  } else if (key != "base") {
    const std::array<Number, 4> numbers{{{"delay_slots", &table.delay_slots, 0, 4},
                                         {"taken_branch", &table.taken_branch, 0, 50},
                                         {"mispredict", &table.mispredict, 0, 50},
                                         {"load_after_store", &table.load_after_store, 0, 50}}};
    assign(numbers, key, node,
           ", shared_write_port, dual_issue, base, [latency], [latency_to], [interval], "
           "[fp_queue], [vector]");
  }
}

fs::path table_folder() { return paths::shared("toolchain/sched/tables"); }

std::set<std::string> names_in(const fs::path& folder) {
  std::set<std::string> names;
  for (const auto& entry : fs::directory_iterator(folder)) names.insert(entry.path().stem());
  return names;
}

std::set<std::string> built_in_names() {
  std::set<std::string> names = names_in(table_folder());
  names.merge(names_in(paths::shared("rtl/configs")));
  return names;
}

LatencyTable read_table(const fs::path& path) {
  toml::table file;
  try {
    file = toml::parse_file(path.string());
  } catch (const toml::parse_error& error) {
    reject(error.source(), error.description());
  }
  LatencyTable table;
  table.latency.fill(1);
  table.interval.fill(1);
  if (const toml::node* base = file.get("base")) {
    const std::string name = base->value_or(std::string());
    if (!built_in_names().contains(name)) {
      reject(base->source(),
             fmt::format("base must be one of \"{}\"", fmt::join(built_in_names(), "\", \"")));
    }
    table = LatencyTable::load(name);
  }
  for (const auto& [key, node] : file) read_key(key, node, table);
  table.name = path.stem();
  return table;
}

}  // namespace

LatencyTable LatencyTable::load(const std::string& name_or_path) {
  if (names_in(table_folder()).contains(name_or_path)) {
    return read_table(table_folder() / (name_or_path + ".toml"));
  }
  if (names_in(paths::shared("rtl/configs")).contains(name_or_path)) {
    const Config config = without_auto(Config::load(name_or_path));
    LatencyTable table = load("weft");
    table.name = config.name;
    table.vector.lanes = static_cast<int>(config.lanes);
    table.vector.vlen = static_cast<int>(config.vlen);
    table.vector.queue = static_cast<int>(vector_slots(config, false));
    table.dual_issue = config.issue > 1;
    table.fp_queue.window = static_cast<int>(config.fp_window);
    constexpr int on_their_way = 3;  // entries that are kept for instructions before commit
    table.fp_queue.entries = static_cast<int>(fp_queue_depth(config)) - on_their_way;
    return table;
  }
  if (fs::is_regular_file(name_or_path)) return read_table(name_or_path);
  throw std::runtime_error(
      fmt::format("no machine '{}': give one of {}, or the path of a TOML file", name_or_path,
                  fmt::join(built_in_names(), ", ")));
}

}  // namespace weft::sched
