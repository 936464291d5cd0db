// The arguments of `weft fuzz`.
#pragma once

#include <CLI/CLI.hpp>
#include <thread>

#include "common_options.h"
#include "sw/fuzz/options.h"

namespace weft::cli {

inline CLI::App* add_fuzz(CLI::App& app, fuzz::Options& options) {
  CLI::App* fuzz = app.add_subcommand("fuzz", "Run random programs, and shrink those that fail");
  options.jobs = std::max(std::thread::hardware_concurrency(), 1U);
  const auto option = [&](const char* name, auto& value, const char* help) {
    return fuzz->add_option(name, value, help)->capture_default_str();
  };
  const auto number = [&](const char* name, auto& value, const char* help) {
    return option(name, value, help)->check(whole_number);
  };
  option("--compare", options.compare, "What to compare the instruction-set model with")
      ->check(CLI::IsMember({"rtl", "qemu"}));
  option("--config", options.configs, "Names or TOML files, separated by commas, or all")
      ->delimiter(',')
      ->default_str("lanes4");
  fuzz->add_option("--set", options.settings, set_help)->type_name("KEY=VALUE");
  number("--seed", options.seed, "The first seed");
  auto* count = number("--count", options.count, "How many seeds to run on each configuration");
  number("--instructions", options.instructions, "Or how many random vector instructions in all")
      ->excludes(count)
      ->default_str("");
  number("--length", options.length, "Random instructions in a program")
      ->check(CLI::Range(1, 100'000))
      ->default_str("10000");
  option("--include", options.include, "A regular expression for the mnemonics to draw");
  option("--exclude", options.exclude, "And one for those to leave out");
  number("-j,--jobs", options.jobs, "Programs to run at once")->check(CLI::Range(1, 1024));
  option("--shard", options.shard, "Run only part i of n, counting from 1")->type_name("i/n");
  fuzz->add_flag("--keep-going", options.keep_going, "Go on after a failure");
  option("--shrink-seconds", options.shrink_seconds, "The most to spend on shrinking a failure")
      ->check(CLI::Range(0, 1'000'000));
  option("--failures", options.failures, "Where shrunk programs go")->type_name("FOLDER");
  option("--qemu", options.qemu, "qemu-riscv64, version 10 or later")->type_name("FILE");
  auto* print = fuzz->add_flag("--print", options.print, "Only print the first seed's program");

  const std::array reports{
      option("--junit", options.junit, "Write the results as JUnit XML")->type_name("FILE"),
      option("--json", options.json, "Write the results and coverage as JSON")->type_name("FILE"),
      fuzz->add_flag("--missing", options.missing, "List everything that was not covered")};
  auto* merge = fuzz->add_option("--merge", options.merge, "Only add up files from --json");
  merge->type_name("FILE");
  for (CLI::Option* report : reports) print->excludes(report);
  merge->excludes(print);
  return fuzz->footer(
      R"(Exits with 1 if a program fails, and with 125 when weft does.

Examples:
  weft fuzz --config all --instructions 1000000 --junit fuzz.xml
  weft fuzz --config lanes1 --include 'vf.*|vset.*' --count 50
  weft fuzz --compare qemu
  weft fuzz --count 1000 --shard 2/8 --json shard2.json; weft fuzz --merge shard*.json)");
}

}  // namespace weft::cli
