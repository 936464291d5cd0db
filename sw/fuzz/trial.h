// Runs one program on the model and on what the model is compared with.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sw/fuzz/plan.h"
#include "sw/fuzz/workbench.h"
#include "weft/event.h"

namespace weft::fuzz {

struct Failure {
  std::string kind;  // what stays the same while a program shrinks: "mismatch in vadd.vv: element"
  std::string message;
};

struct Trial {
  std::optional<Failure> failure;
  std::vector<Event> events;  // under QEMU, only what the program's output tells of them
};

// Builds the simulators, or checks QEMU. Throws std::runtime_error if trials could not run.
void prepare_trials(const Plan& plan);

// The job gives the machine and the stalls. Throws Stopped.
Trial run_trial(const Plan& plan, const Job& job, const random::Program& program,
                const Workbench& bench);

// Shell text that shows the job's failure with the program in `file`.
std::string reproduction(const Plan& plan, const Job& job, const std::string& file);

// The Failure::kind of what `weft run` printed.
std::string kind_of(const std::string& message);

}  // namespace weft::fuzz
