#include "sw/fuzz/plan.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

namespace weft::fuzz {
namespace {

constexpr unsigned qemu_longest_vlen = 1024;
// Long enough that starting the assembler and the simulator is a small part of a run.
constexpr uint64_t usual_length = 10'000;

Machine machine_of(const std::string& config, const std::vector<std::string>& settings) {
  Machine machine{.name = {}, .arguments = {"--config", config}, .config = Config::load(config)};
  const Config unchanged = machine.config;
  for (const std::string& setting : settings) machine.config.set(setting);
  machine.config.validate();
  machine.name = machine.config.name;
  for (const std::string& setting : machine.config.changes_from(unchanged)) {
    machine.name += ',' + setting;
    machine.arguments.insert(machine.arguments.end(), {"--set", setting});
  }
  return machine;
}

// To QEMU machines differ only in VLEN, so there "all" means each VLEN that it has.
std::vector<Machine> machines_of(const Options& options, bool with_qemu) {
  std::vector<Machine> machines;
  const auto add = [&](const std::string& config, std::vector<std::string> settings) {
    settings.insert(settings.end(), options.settings.begin(), options.settings.end());
    Machine machine = machine_of(config, settings);
    if (machine.config.has_node()) {
      throw std::runtime_error(
          "random programs are for a single tile, with no mesh or outside memory");
    }
    if (with_qemu && machine.config.vlen > qemu_longest_vlen) {
      throw std::runtime_error(fmt::format("{} has VLEN {}, and QEMU stops at {}", machine.name,
                                           machine.config.vlen, qemu_longest_vlen));
    }
    const auto same = std::ranges::find(machines, machine.name, &Machine::name);
    if (same == machines.end()) {
      machines.push_back(std::move(machine));
    } else if (same->arguments != machine.arguments) {
      throw std::runtime_error(fmt::format("two configurations are named {}", machine.name));
    }
  };
  const std::vector<std::string> usual{with_qemu ? "all" : "lanes4"};
  for (const std::string& config : options.configs.empty() ? usual : options.configs) {
    if (config != "all") {
      add(config, {});
      continue;
    }
    for (const unsigned lanes : {1, 2, 4, 8}) {
      with_qemu ? add("lanes1", {fmt::format("vlen={}", qemu_longest_vlen * lanes / 8)})
                : add(fmt::format("lanes{}", lanes), {});
    }
  }
  return machines;
}

// Beside the tables, the stack and the monitor. An item's size is a generous average.
uint64_t items_that_fit(const Config& config, bool portable) {
  const uint64_t fixed_bytes = 40 * 1024 + 7 * config.vlen + config.memory / 8;
  const uint64_t item_bytes = portable ? 100 + config.vlen / 2 : 25;
  return (config.memory - std::min(config.memory, fixed_bytes)) / item_bytes;
}

}  // namespace

Plan::Plan(const Options& given)
    : options(given),
      machines(machines_of(options, with_qemu())),
      repertoire(with_qemu(), options.include, options.exclude),
      shard(options.shard) {
  for (const Machine& machine : machines) {
    const uint64_t room = items_that_fit(machine.config, with_qemu());
    if (std::max(options.length, 1U) <= room) continue;
    throw std::runtime_error(
        fmt::format("--length {} does not fit the memory of {}, which has room for {}",
                    std::max(options.length, 1U), machine.name, room));
  }
  if (options.instructions != 0 && repertoire.syllabus.empty()) {
    throw std::runtime_error("--instructions counts vector instructions, and none may be drawn");
  }
  if (options.seed - 1 > UINT64_MAX - options.count) {
    throw std::runtime_error("--seed and --count run past the last seed, 2^64 - 1");
  }
}

// The machines are staggered, so that even a single seed is spread.
bool Plan::in_shard(const Job& job) const {
  return shard.has(job.seed - options.seed + (job.machine - machines.data()));
}

random::Program Plan::program(const Job& job) const {
  const Config& config = job.machine->config;
  const unsigned length =
      options.length ? options.length : std::min(usual_length, items_that_fit(config, with_qemu()));
  return random::generate(
      repertoire,
      {.machine = config, .seed = job.seed, .length = length, .traps = job.seed % 2 == 0});
}

std::vector<std::string> Plan::replay_command(const Job& job) const {
  std::vector<std::string> command{options.weft, "fuzz"};
  command.insert(command.end(), job.machine->arguments.begin(), job.machine->arguments.end());
  command.insert(command.end(), {"--seed", std::to_string(job.seed), "--count", "1"});
  const Options usual;
  const auto add = [&](const char* name, auto field) {
    if (options.*field == usual.*field) return;
    command.insert(command.end(), {name, fmt::to_string(options.*field)});
  };
  add("--compare", &Options::compare);
  add("--qemu", &Options::qemu);
  add("--length", &Options::length);
  add("--include", &Options::include);
  add("--exclude", &Options::exclude);
  return command;
}

}  // namespace weft::fuzz
