#include "run.h"

#include <fmt/format.h>
#include <sys/resource.h>

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>

#include "sw/debug/flips.h"
#include "sw/debug/gdb_server.h"
#include "sw/debug/progress.h"
#include "sw/debug/recorder.h"
#include "sw/debug/replay.h"
#include "sw/jobs/compile.h"
#include "sw/jobs/files.h"
#include "sw/jobs/interrupts.h"
#include "sw/jobs/workers.h"
#include "weft/device.h"
#include "weft/output_file.h"

namespace weft::cli {
namespace {

using Words = std::vector<std::string>;

DeviceOptions device_options(const RunOptions& options) {
  DeviceOptions device{.check = options.check,
                       .folders = {options.folders.begin(), options.folders.end()},
                       .seed = options.seed,
                       .events = options.events,
                       .prefix = options.prefix};
  if (options.config.empty() && is_board(options.target)) {
    device.config = Device::open(options.target, device).config();
  } else {
    device.config = Config::load(options.config.empty() ? "lanes4" : options.config);
  }
  for (const std::string& setting : options.settings) device.config.set(setting);
  device.config.validate();
  return device;
}

void write_stats(const RunOptions& options, const Device& device) {
  if (options.stats.empty()) return;
  const Config& config = device.config();
  nlohmann::ordered_json stats{{"target", options.target},
                               {"config", config.name},
                               {"lanes", config.lanes},
                               {"vlen", config.vlen},
                               {"memory", config.memory}};
  for (const auto& [name, count] : device.counters()) stats[name] = count;
  if (config.tiles() > 1) {
    stats["mesh_x"] = config.mesh_x;
    stats["mesh_y"] = config.mesh_y;
    for (unsigned tile = 0; tile < config.tiles(); ++tile)
      stats["tiles"][tile] = device.counters(tile);
  }
  stats["host_cpu_seconds"] = device.simulator_cpu_seconds() + jobs::cpu_seconds(RUSAGE_SELF);
  write_file(options.stats,
             stats.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + '\n');
}

// A process keeps only eight bits of its exit code, and test 256 must not pass for that.
int exit_code_of(const Result& result) {
  if (result.from_tohost && result.a0 != 0) {
    fmt::print(stderr, "weft: tohost reports a failure: test or exit code {}\n",
               result.as<int64_t>());
  }
  return static_cast<int>(std::min<uint64_t>(result.a0, 255));
}

Words own_command_line() {
  std::ifstream file("/proc/self/cmdline");
  Words words;
  for (std::string word; std::getline(file, word, '\0');) words.push_back(word);
  return words;
}

// The launch has ended when this returns or throws, and so its counters stand still.
Result wait_for(Launch launch, Device& device, const RunOptions& options,
                const debug::Recorder& recorder) {
  debug::ProgressLine line(device.program());
  const auto observe = [&](const Progress& progress) {
    if (jobs::Interrupts::pending()) {
      throw jobs::Interrupted(fmt::format("interrupted in cycle {}, at pc {}", progress.cycles,
                                          device.program().describe(progress.pc)));
    }
    recorder.check();
    line.update(progress);
  };
  const Limits limits{.cycles = options.max_cycles, .observer = observe};
  try {
    const auto& port = options.debug.gdb_port;
    if (port) return debug::serve_gdb(*port, device, launch, limits);
    return debug::wait_and_flip(device, launch, limits, options.flips, options.debug.tile);
  } catch (const Malfunction& failure) {
    // `weft fuzz` has its own way to replay, and a debugger's doings cannot be replayed.
    if (!options.events.empty() || options.debug.gdb_port) throw;
    const std::string replay = debug::replay_command(own_command_line(), failure.cycle);
    throw Malfunction(
        fmt::format("{}\nnote: that was in cycle {} of the launch; for a wave of it, run\n  {}",
                    failure.what(), failure.cycle, replay),
        failure.cycle);
  }
}

}  // namespace

DeviceOptions prepare_run(const RunOptions& options, Words others) {
  DeviceOptions settings = device_options(options);
  debug::check_flips(options.flips);
  if (!options.flips.empty() && options.debug.gdb_port) {
    throw Error("--flip counts the cycles of a free run, so it cannot be used with --gdb");
  }
  debug::prepare(options.debug, options.target, settings);
  Words outputs = debug::files_of(options.debug);
  outputs.push_back(options.stats);
  others.push_back(options.file);
  jobs::check_outputs(outputs, std::move(others));
  return settings;
}

Result finish_run(Device& device, const RunOptions& options, const std::function<Launch()>& start) {
  const jobs::Interrupts interrupts;
  debug::Recorder recorder(options.debug, options.target, device);
  const auto write_files = [&] {
    recorder.finish();
    write_stats(options, device);
  };
  const auto print = [](const std::exception& error) {
    fmt::print(stderr, "weft: {}\n", error.what());
  };
  Launch launch = start();
  std::optional<Result> result;
  try {
    result = wait_for(std::move(launch), device, options, recorder);
  } catch (const Error& failure) {
    // A signal ends the process before the failure can reach main. `| head` needs no word.
    if (jobs::Interrupts::pending() && jobs::Interrupts::pending() != SIGPIPE) print(failure);
    try {
      write_files();
    } catch (const std::exception& error) {
      print(error);
    }
    throw;
  }
  write_files();
  return *result;
}

int run(const RunOptions& options) {
  const DeviceOptions settings = prepare_run(options);
  // Before the device opens, so that a bad file does not wait for the RTL to build.
  Program program = jobs::program_of(options.file, jobs::debug_flags(options.file));
  Device device = Device::open(options.target, settings);
  device.load(std::move(program));
  return exit_code_of(
      finish_run(device, options, [&] { return device.launch_main(options.arguments); }));
}

}  // namespace weft::cli
