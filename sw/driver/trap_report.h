// Puts a trap into words.
#pragma once

#include <optional>
#include <string>

#include "memory_map.h"
#include "sw/monitor/mailbox.h"
#include "weft/config.h"
#include "weft/program.h"

namespace weft {

// `instruction` is what memory holds at its pc.
std::string describe_trap(const Mailbox& trap, std::optional<uint32_t> instruction,
                          const Program& program, const Config& config, Overrun overrun);

}  // namespace weft
