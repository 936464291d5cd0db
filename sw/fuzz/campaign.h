// Runs a plan's programs side by side, and shrinks those that fail.
#pragma once

#include <mutex>
#include <optional>
#include <stop_token>

#include "sw/fuzz/results.h"
#include "sw/fuzz/trial.h"

namespace weft::fuzz {

// Failures are printed as they are found. After an interrupt or an exception, results() holds the
// programs that had ended.
class Campaign {
 public:
  explicit Campaign(const Plan& plan);

  void run();
  void shrink_failures();  // the first of each kind
  [[nodiscard]] const Results& results() const { return results_; }

 private:
  void work(const std::stop_token& stop);
  std::optional<Job> next_job();
  [[nodiscard]] bool has_enough(const Machine& machine);
  void finish(const Job& job, Results results, const Run& run);
  void shrink_failure(const Job& job, Run& run) const;

  const Plan& plan_;
  std::mutex mutex_;
  Results results_;
  uint64_t jobs_seen_ = 0;  // of all shards
  uint64_t idle_runs_ = 0;  // in a row, without a random vector instruction
  uint64_t failures_ = 0;
};

}  // namespace weft::fuzz
