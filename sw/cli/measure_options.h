// The arguments of `weft bench`, `weft sweep` and `weft classics`.
#pragma once

#include <CLI/CLI.hpp>
#include <algorithm>
#include <thread>

#include "bench.h"
#include "common_options.h"
#include "run_options.h"
#include "sw/classics/classics.h"
#include "sw/sweep/options.h"
#include "weft/paths.h"

namespace weft::cli {

inline CLI::App* add_bench(CLI::App& app, BenchOptions& options) {
  CLI::App* bench = app.add_subcommand("bench", "Measure plain C and the kernel library");
  const auto file = [&](const char* name, std::string& value, const char* help) {
    return bench->add_option(name, value, help)->type_name("FILE");
  };
  const std::array of_cycles{
      bench->add_option("KERNEL:N", options.kernels,
                        "Only these kernels of the library, at any size"),
      bench->add_option("--suite", options.suite, "Only the compiled loops, or only the library")
          ->check(CLI::IsMember({"compiled", "library"})),
      file("--json", options.json, "Write the results as JSON"),
      file("--svg", options.svg, "Draw them as a chart"),
      file("--record", options.record, "Write the cycles, unless a row fails"),
      file("--recorded", options.recorded, "Fail rows that are more than 2% slower than there")};
  of_cycles[0]->excludes(of_cycles[1]);
  auto* simulation =
      bench->add_flag("--simulation", options.simulation, "Time the simulators instead, and QEMU");
  for (CLI::Option* option : of_cycles) simulation->excludes(option);
  options.qemu = paths::qemu();
  file("--qemu", options.qemu, "qemu-riscv64, version 10 or later")->needs(simulation);
  add_machine_options(bench, options.machine);
  return bench->footer(R"(Exits with 1 if a row fails, and with 125 when weft does.

Examples:
  weft bench --config lanes2 --json lanes2.json --svg lanes2.svg
  weft bench dgemm:50 sgemv:200 zfft:4096
  weft bench --recorded sw/bench/cycles/lanes4.csv)");
}

inline CLI::App* add_sweep(CLI::App& app, sweep::Options& options) {
  CLI::App* sweep = app.add_subcommand("sweep", "Run programs over a grid of parameters");
  options.jobs = std::max(std::thread::hardware_concurrency(), 1U);
  const auto list = [&](const char* name, auto& values, const char* form, const char* help) {
    return sweep->add_option(name, values, help)->type_name(form)->allow_extra_args(false);
  };
  const std::array of_runs{
      sweep->add_option("FILE", options.programs, "ELF files or sources"),
      sweep->add_option("--target", options.target, "What runs them")
          ->check(CLI::IsMember({"model", "rtl", "iss"}))
          ->capture_default_str(),
      list("--config", options.configs, "NAMES", "Configurations, presets or TOML files")
          ->delimiter(',')
          ->default_str("lanes4"),
      list("--set", options.settings, "KEY=VALUES", "A parameter's values"),
      list("--var", options.variables, "NAME=VALUES",
           "Values for {NAME} in the arguments after --"),
      list("--dir", options.folders, "FOLDER", "Let the programs open files under this folder")
          ->check(CLI::ExistingDirectory.description("")),
      sweep->add_option("--max-cycles", options.max_cycles, "Fail a run after this many cycles")
          ->check(whole_number),
      sweep->add_option("-j,--jobs", options.jobs, "Runs at once")
          ->check(CLI::Range(1, 1024))
          ->capture_default_str(),
      sweep->add_option("--shard", options.shard, "Run only part i of n, counting from 1")
          ->type_name("i/n")};
  auto* merge = sweep->add_option("--merge", options.merge, "Only join the tables of shards");
  merge->type_name("FILE");
  for (CLI::Option* option : of_runs) merge->excludes(option);
  sweep->add_option("--csv", options.csv, "The table, from which a sweep also resumes")
      ->type_name("FILE")
      ->default_str("sweep.csv, or sweep-i-of-n.csv");
  sweep->add_flag("--fresh", options.fresh, "Discard the results that the table has");
  sweep->add_option("--svg", options.svg, "The chart; by default beside the table")
      ->type_name("FILE");
  sweep->add_option("-x,--x", options.x, "Its horizontal axis; by default that with most values");
  sweep->add_option("-y,--y", options.y, "The column that it shows")->capture_default_str();
  return sweep->footer(
      R"(VALUES are separated by commas, and may be ranges: 1..8, 0..100+10, 16..1024x2.
Exits with 1 if a run fails or a merge lacks points, and with 125 when weft fails.

Examples:
  weft sweep solver.c --set lanes=1,2,4,8 --set chaining=off,flexible
  weft sweep solver.elf --config cray1,xmp --var n=16..1024x2 -y mflops --csv n.csv -- {n}
  for i in $(seq 8); do weft sweep solver.elf --set banks=4..64 --shard $i/8; done
  weft sweep --merge sweep-*-of-8.csv --csv banks.csv)");
}

inline CLI::App* add_classics(CLI::App& app, classics::Options& options) {
  CLI::App* command =
      app.add_subcommand("classics", "Reproduce the textbook's results on the classic machines");
  command->add_option("EXPERIMENT", options.experiments, "Only these")
      ->check(CLI::IsMember(classics::experiment_names()));
  command->add_option("-o,--out", options.folder, "Where the charts and their points go")
      ->type_name("FOLDER")
      ->capture_default_str();
  return command->footer("Example:\n  weft classics chaining stride -o plots");
}

}  // namespace weft::cli
