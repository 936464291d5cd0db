// What `weft fuzz` does with its options.
#include <fmt/core.h>
#include <sys/resource.h>

#include "sw/fuzz/campaign.h"
#include "sw/jobs/files.h"
#include "sw/jobs/interrupts.h"
#include "sw/jobs/workers.h"
#include "weft/output_file.h"
#include "weft/read_file.h"

namespace weft::fuzz {
namespace {

namespace fs = std::filesystem;

// Ours and our finished children's.
double cpu_seconds() { return jobs::cpu_seconds(RUSAGE_SELF) + jobs::cpu_seconds(RUSAGE_CHILDREN); }

void check_outputs(const Options& options) {
  jobs::check_outputs({options.junit, options.json}, options.merge);
  if (fs::exists(options.failures) && !fs::is_directory(options.failures)) {
    throw std::runtime_error(fmt::format("--failures needs a folder, not {}", options.failures));
  }
}

int report(const Options& options, const Results& results) {
  fmt::print("{}", summary(results, options.missing));
  if (!options.junit.empty()) write_file(options.junit, to_junit(results));
  if (!options.json.empty()) write_file(options.json, to_json(results));
  return results.failures() > 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}

int merge(const Options& options) {
  Results results;
  for (const std::string& file : options.merge) {
    const std::string text = read_file(file);
    try {
      results.add(from_json(text));
    } catch (const std::runtime_error& error) {
      throw std::runtime_error(fmt::format("cannot merge {}: {}", file, error.what()));
    }
  }
  for (const auto& [name, machine] : results.machines) {
    for (const auto& [seed, run] : machine.runs) {
      if (run.failed()) fmt::print("{}, seed {}: {}", name, seed, describe_failure(run));
    }
  }
  return report(options, results);
}

int print_program(const Plan& plan) {
  if (plan.machines.size() > 1) {
    throw std::runtime_error("--print needs one configuration, because each has its own programs");
  }
  fmt::print("{}", plan.program({&plan.machines.front(), plan.options.seed}).assembly());
  return EXIT_SUCCESS;
}

int run_campaign(const Plan& plan) {
  prepare_trials(plan);
  const double cpu_seconds_to_build = cpu_seconds();
  const jobs::Interrupts interrupts;
  Campaign campaign(plan);
  const auto conclude = [&](bool cut_short) {
    Results results = campaign.results();
    results.interrupted = cut_short || jobs::Interrupts::pending();
    results.cpu_seconds = cpu_seconds() - cpu_seconds_to_build;
    return report(plan.options, results);
  };
  try {
    campaign.run();
    campaign.shrink_failures();
  } catch (const std::exception&) {
    conclude(true);
    throw;
  }
  return conclude(false);
}

}  // namespace

int run(const Options& options) {
  check_outputs(options);
  if (!options.merge.empty()) return merge(options);
  const Plan plan(options);
  return options.print ? print_program(plan) : run_campaign(plan);
}

}  // namespace weft::fuzz
