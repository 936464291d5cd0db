#include "sw/fuzz/trial.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <regex>

#include "sw/jobs/shell.h"
#include "weft/device.h"
#include "weft/read_file.h"

namespace weft::fuzz {
namespace {

using Command = Process::Command;
using jobs::shell_command;
using random::Program;

Command operator+(Command left, const Command& right) {
  left.insert(left.end(), right.begin(), right.end());
  return left;
}

Command on_rtl(const Plan& plan, const Job& job) {
  return Command{plan.options.weft, "run", "--check", "--seed", std::to_string(job.seed)} +
         job.machine->arguments;
}

Command on_model(const Plan& plan, const Job& job) {
  return Command{plan.options.weft, "run", "--target", "iss"} + job.machine->arguments;
}

Command on_qemu(const Plan& plan, const Job& job) {
  return {plan.options.qemu, "-cpu",
          fmt::format("rv64,v=true,elen=64,vlen={}", job.machine->config.vlen)};
}

// For a program that loops without end. A hang is the watchdog's to find, much sooner.
Command cycle_limit(const Program& program) {
  return {"--max-cycles", std::to_string(1'000'000 + 1000 * program.lines.size())};
}

Failure failure_of(const std::string& runner, const Workbench::Outcome& outcome) {
  std::string message = outcome.err.substr(0, outcome.err.find_last_not_of('\n') + 1);
  if (constexpr std::string_view ours = "weft: "; message.starts_with(ours)) {
    message.erase(0, ours.size());
  }
  if (message.empty()) message = fmt::format("{} exited with code {}", runner, outcome.exit_code);
  return {kind_of(message), message};
}

Trial rtl_trial(const Plan& plan, const Job& job, const Program& program, const Workbench& bench) {
  const std::string log = bench.write("events", "");
  const auto outcome = bench.execute(on_rtl(plan, job) + cycle_limit(program) +
                                     Command{"--events", log, bench.path("program.s")});
  const std::string bytes = read_file(log);
  Trial trial{.failure = {}, .events = std::vector<Event>(bytes.size() / sizeof(Event))};
  std::ranges::copy_n(bytes.begin(), std::ssize(trial.events) * sizeof(Event),
                      reinterpret_cast<char*>(trial.events.data()));
  if (outcome.exit_code != 0) trial.failure = failure_of("the program", outcome);
  return trial;
}

uint64_t word_at(const std::string& output, size_t offset) {
  uint64_t word = 0;
  output.copy(reinterpret_cast<char*>(&word), sizeof word, std::min(offset, output.size()));
  return word;
}

std::optional<Failure> first_difference(const Program& program, const std::string& model,
                                        const std::string& qemu) {
  if (model == qemu) return {};
  const size_t at = (std::ranges::mismatch(model, qemu).in1 - model.begin()) / 8 * 8;
  const auto& [start, record] = *std::prev(program.records.upper_bound(at));
  const std::string what = record.insn == 0
                               ? record.field
                               : fmt::format("{} ({}): {}", isa::disassemble(record.insn),
                                             isa::vtype_name(record.vtype), record.field);
  return Failure{"difference in " + what,
                 fmt::format("difference in {}, at byte {}: the model has {:#018x}, QEMU {:#018x}",
                             what, at - start, word_at(model, at), word_at(qemu, at))};
}

std::vector<Event> events_in(const Program& program, const std::string& output) {
  std::vector<Event> events;
  for (const auto& [offset, record] : program.records) {
    const auto status = std::bit_cast<Program::Status>(word_at(output, offset));
    if (record.field != Program::Status::field || !status.ran) continue;
    events.push_back({.pc = memory_base + events.size(),
                      .vtype = record.vtype,
                      .insn = record.insn,
                      .vl = status.vl,
                      .trapped = status.traps != 0,
                      .any_active = status.vl != 0});
  }
  return events;
}

Trial qemu_trial(const Plan& plan, const Job& job, const Program& program, const Workbench& bench) {
  const Command elf{bench.path("program.elf")};
  const auto built =
      bench.execute(Command{plan.options.weft, "cc", bench.path("program.s"), "-o"} + elf);
  if (built.exit_code != 0) return {failure_of("the assembler", built), {}};
  const auto model = bench.execute(on_model(plan, job) + cycle_limit(program) + elf);
  if (model.exit_code != 0) return {failure_of("the model", model), {}};
  const auto qemu = bench.execute(on_qemu(plan, job) + elf);
  if (qemu.exit_code != 0) return {failure_of("QEMU", qemu), {}};
  return {first_difference(program, model.out, qemu.out), events_in(program, model.out)};
}

void check_qemu(const std::string& qemu) {
  const std::string advice = "`./run qemu` unpacks one in a checkout, and --qemu names another";
  std::string version;
  try {
    version = Workbench().execute({qemu, "--version"}).out;
  } catch (const std::system_error& error) {
    throw std::runtime_error(fmt::format("{}; {}", error.what(), advice));
  }
  if (!std::regex_search(version, std::regex(R"(qemu-riscv64 version \d\d)"))) {
    throw std::runtime_error(fmt::format("{} is no qemu-riscv64 10 or later; {}", qemu, advice));
  }
}

}  // namespace

void prepare_trials(const Plan& plan) {
  if (plan.with_qemu()) return check_qemu(plan.options.qemu);
  for (const Machine& machine : plan.machines) Device::open("rtl", {.config = machine.config});
}

Trial run_trial(const Plan& plan, const Job& job, const Program& program, const Workbench& bench) {
  bench.write("program.s", program.assembly());
  return (plan.with_qemu() ? qemu_trial : rtl_trial)(plan, job, program, bench);
}

std::string reproduction(const Plan& plan, const Job& job, const std::string& file) {
  if (!plan.with_qemu()) return shell_command(on_rtl(plan, job) + Command{file});
  const Command elf{file + ".elf"};
  return fmt::format(
      "{} && cmp <({}) <({})", shell_command(Command{plan.options.weft, "cc", file, "-o"} + elf),
      shell_command(on_model(plan, job) + elf), shell_command(on_qemu(plan, job) + elf));
}

std::string kind_of(const std::string& message) {
  static const std::regex assertion(R"((\w+\.sv:\d+): Assertion failed)");
  static const std::regex mismatch(
      R"(mismatch at pc \w+, (\S+?),? .*cycle \d+: (element|the RTL [a-z]+)?)");
  static const std::regex varying(R"( ?\(.*\)|\S*\d\S*)");
  std::smatch match;
  if (std::regex_search(message, match, assertion)) return "assertion at " + match.str(1);
  if (std::regex_search(message, match, mismatch)) {
    return fmt::format("mismatch in {}{}{}", match.str(1), match[2].matched ? ": " : "",
                       match.str(2));
  }
  return std::regex_replace(message.substr(0, message.find('\n')), varying, "");
}

}  // namespace weft::fuzz
