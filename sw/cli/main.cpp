// The `weft` command: which subcommand runs, and the exit code.
#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <filesystem>

#include "fpga.h"
#include "fuzz_options.h"
#include "measure_options.h"
#include "mistakes.h"
#include "output.h"
#include "run_options.h"
#include "sw/debug/trap_signal.h"
#include "sw/debug/viewer.h"
#include "tool_options.h"
#include "weft/compiler.h"
#include "weft/errors.h"

namespace {

using namespace weft::cli;

// As timeout(1) has them, apart from the codes that programs use.
constexpr int limit_reached = 124;
constexpr int own_failure = 125;

int report(const std::exception& error, int exit_code) {
  fmt::print(stderr, "weft: {}\n", error.what());
  return exit_code;
}

int dispatch(std::vector<std::string> words) {
  // clang reads its own arguments, and the program reads those after "--".
  if (words.size() > 1 && words[0] == "cc" && words[1] != "--help" && words[1] != "-h") {
    return weft::run_compiler({words.begin() + 1, words.end()});
  }
  if (!words.empty() && words[0] == "fpga") fpga({words.begin() + 1, words.end()});
  RunOptions options;
  const auto mark = std::ranges::find(words, "--");
  if (mark != words.end() && (words[0] == "run" || words[0] == "call" || words[0] == "sweep")) {
    options.arguments.assign(mark + 1, words.end());
    words.erase(mark, words.end());
  }

  CLI::App app("Weft, a RISC-V vector core", "weft");
  app.set_version_flag("--version", "weft " WEFT_VERSION);
  app.require_subcommand(0, 1);
  app.failure_message(describe_mistake);
  app.footer("Example:\n  weft cc hello.c -o hello.elf && weft run hello.elf");
  const CLI::App* cc = add_cc(app);
  add_run(app, options);
  CallOptions call_options;
  const CLI::App* call = add_call(app, call_options);
  AssembleOptions as_options;
  const CLI::App* as = add_as(app, as_options);
  DisassembleOptions dis_options;
  const CLI::App* dis = add_dis(app, dis_options);
  weft::fuzz::Options fuzz_options;
  const CLI::App* fuzz = add_fuzz(app, fuzz_options);
  SchedOptions sched_options;
  const CLI::App* sched = add_sched(app, sched_options);
  BenchOptions bench_options;
  const CLI::App* bench = add_bench(app, bench_options);
  weft::sweep::Options sweep_options;
  const CLI::App* sweep = add_sweep(app, sweep_options);
  weft::classics::Options classics_options;
  const CLI::App* classics = add_classics(app, classics_options);
  ConfigOptions config_options;
  const CLI::App* config = add_config(app, config_options);
  const CLI::App* build = add_build(app, config_options);
  std::string wave_file;
  const CLI::App* wave = add_wave(app, wave_file);
  app.add_subcommand("fpga", "Build a bitstream, load it, or export the sources");
  try {
    std::ranges::reverse(words);
    app.parse(words);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : own_failure;
  }
  if (app.get_subcommands().empty() || cc->parsed()) {
    fmt::print(stderr, "{}", app.help());
    return own_failure;
  }
  if (sched->parsed()) return schedule(sched_options);
  if (bench->parsed()) return weft::cli::bench(bench_options);
  sweep_options.arguments = options.arguments;
  if (sweep->parsed()) return weft::sweep::run(sweep_options);
  if (classics->parsed()) return weft::classics::run(classics_options);
  if (config->parsed()) return print_config(config_options);
  if (build->parsed()) return build_config(config_options);
  if (wave->parsed()) return weft::debug::view_wave(wave_file);
  if (as->parsed()) return assemble(as_options);
  if (dis->parsed()) return disassemble(dis_options);
  if (call->parsed()) {
    for (const std::string& word : options.arguments) call_options.arguments.emplace_back("", word);
    return call_function(call_options);
  }
  if (!fuzz->parsed()) return run(options);
  fuzz_options.weft = std::filesystem::canonical("/proc/self/exe");
  return weft::fuzz::run(fuzz_options);
}

}  // namespace

int main(int argc, char** argv) {
  try {
    const int exit_code = dispatch({argv + 1, argv + argc});
    flush_standard_output();
    return exit_code;
  } catch (const weft::Fault& fault) {
    return report(fault, 128 + weft::debug::trap_signal(fault.cause));
  } catch (const weft::Timeout& timeout) {
    return report(timeout, limit_reached);
  } catch (const std::exception& error) {
    return report(error, own_failure);
  }
}
