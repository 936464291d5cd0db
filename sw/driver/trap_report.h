#pragma once

#include <string>

#include "sw/monitor/mailbox.h"
#include "weft/config.h"
#include "weft/program.h"

namespace weft {

// The message for a trap. `overrun` is what a damaged guard suggests, or null.
std::string describe_trap(const Mailbox& trap, const Program& program, const Config& config,
                          const char* overrun);

}  // namespace weft
