#include "sw/fuzz/campaign.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "sw/fuzz/shrink.h"
#include "sw/jobs/interrupts.h"
#include "sw/jobs/shell.h"
#include "sw/jobs/workers.h"
#include "weft/output_file.h"

namespace weft::fuzz {
namespace {

using jobs::Interrupts;
using jobs::show_status;
using Seconds = std::chrono::duration<double>;

constexpr uint64_t most_idle_runs = 100;

void announce(const std::string& text) {
  show_status("");
  fmt::print("{}", text);
  std::fflush(stdout);
}

std::string as_comment(const std::string& text) {
  std::string comment = "# ";
  for (const char c : text) comment += c == '\n' || c == '\r' ? "\n# " : std::string(1, c);
  return comment + '\n';
}

}  // namespace

Campaign::Campaign(const Plan& plan) : plan_(plan) {
  results_.compared = plan.options.compare;
  for (const Machine& machine : plan.machines) results_.machines[machine.name];
}

void Campaign::run() {
  show_status("starting");
  jobs::run_workers(plan_.options.jobs, [this](const std::stop_token& stop) { work(stop); });
}

void Campaign::work(const std::stop_token& stop) try {
  const Workbench bench;
  for (std::optional<Job> job; !stop.stop_requested() && (job = next_job());) {
    const auto start = Clock::now();
    const Trial trial = run_trial(plan_, *job, plan_.program(*job), bench);
    Run run;
    run.seconds = Seconds(Clock::now() - start).count();
    if (trial.failure) {
      run.kind = trial.failure->kind;
      run.message = trial.failure->message;
      run.replay = jobs::shell_command(plan_.replay_command(*job));
    }
    const Machine& machine = *job->machine;
    finish(*job, Results::of(machine.name, machine.config, trial.events, !plan_.with_qemu()), run);
  }
} catch (const Stopped&) {
  return;
}

// Each machine in each shard has an equal share of the target.
bool Campaign::has_enough(const Machine& machine) {
  const uint64_t target = plan_.options.instructions;
  return target != 0 && results_.machines[machine.name].counts["random"] >
                            (target - 1) / plan_.machines.size() / plan_.shard.parts;
}

std::optional<Job> Campaign::next_job() {
  const std::lock_guard lock(mutex_);
  const Options& options = plan_.options;
  const auto enough = [&](const Machine& machine) { return has_enough(machine); };
  if (failures_ != 0 && !options.keep_going) return {};
  while (!Interrupts::pending() && !std::ranges::all_of(plan_.machines, enough)) {
    const uint64_t seeds = jobs_seen_ / plan_.machines.size();
    if (options.instructions == 0 && seeds == options.count) break;
    const Job job{&plan_.machines[jobs_seen_++ % plan_.machines.size()], options.seed + seeds};
    if (plan_.in_shard(job) && !enough(*job.machine)) return job;
  }
  return {};
}

void Campaign::finish(const Job& job, Results results, const Run& run) {
  results.machines[job.machine->name].runs[job.seed] = run;
  const std::lock_guard lock(mutex_);
  results_.add(results);
  if (run.failed()) {
    announce(fmt::format("{}, seed {}: {}", job.machine->name, job.seed, describe_failure(run)));
    ++failures_;
  }
  idle_runs_ = results.total("random") == 0 ? idle_runs_ + 1 : 0;
  if (plan_.options.instructions != 0 && idle_runs_ == most_idle_runs) {
    throw std::runtime_error(fmt::format(
        "{} programs in a row ran no vector instruction, so --instructions is out of reach",
        most_idle_runs));
  }
  const Options& options = plan_.options;
  const double share =
      options.instructions != 0
          ? static_cast<double>(results_.total("random")) / options.instructions
          : static_cast<double>(results_.programs()) / options.count / plan_.machines.size();
  show_status(fmt::format("{:.0f}%: {} programs, {} random vector instructions, {} failed",
                          std::min(100 * share * plan_.shard.parts, 100.0), results_.programs(),
                          results_.total("random"), failures_));
}

void Campaign::shrink_failures() {
  if (plan_.options.shrink_seconds == 0) return;
  std::set<std::string> kinds;
  for (const Machine& machine : plan_.machines) {
    for (auto& [seed, run] : results_.machines[machine.name].runs) {
      if (run.failed() && !Interrupts::pending() && kinds.insert(run.kind).second) {
        shrink_failure({&machine, seed}, run);
      }
    }
  }
}

void Campaign::shrink_failure(const Job& job, Run& run) const {
  const Workbench bench(Clock::now() + std::chrono::seconds(plan_.options.shrink_seconds));
  random::Program program = plan_.program(job);
  const size_t lines_before = program.lines.size();
  std::string message = run.message;
  const char* note = "";
  try {
    shrink(program, [&](const random::Program& candidate) {
      show_status(fmt::format("shrinking seed {}: {} lines", job.seed, program.lines.size()));
      const auto failure = run_trial(plan_, job, candidate, bench).failure;
      if (!failure || failure->kind != run.kind) return false;
      message = failure->message;
      return true;
    });
  } catch (const Stopped&) {
    note = Interrupts::pending() ? ", when interrupted" : ", when --shrink-seconds ran out";
  }

  std::filesystem::create_directories(plan_.options.failures);
  const std::string file =
      std::filesystem::path(plan_.options.failures) /
      fmt::format("{}-{}-seed{}.s", plan_.options.compare, job.machine->name, job.seed);
  const std::string command = reproduction(plan_, job, file);
  write_file(file, as_comment(message) + as_comment(command) + program.assembly());
  run.reproduction = command;
  announce(fmt::format("{}, seed {}: shrunk from {} lines of code to {}{}\n  {}\n",
                       job.machine->name, job.seed, lines_before, program.lines.size(), note,
                       command));
}

}  // namespace weft::fuzz
