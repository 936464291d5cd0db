// The registers and the stack with which a function or a program starts.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "sw/monitor/mailbox.h"
#include "weft/device.h"

namespace weft {

// The numbers of the registers that the calling convention names.
enum AbiRegister { Ra = 1, Sp = 2, Gp = 3, Tp = 4, A0 = 10, A1, A2, A3, A7 = 17 };

struct CallFrame {
  Mailbox registers{};
  std::vector<uint64_t> stack;  // from sp up

  // By the LP64D calling convention.
  static CallFrame for_function(uint64_t pc, uint64_t stack_top,
                                std::span<const Argument> arguments);

  // As Linux starts a process, with an empty environment.
  static CallFrame for_process(uint64_t pc, uint64_t stack_top,
                               const std::vector<std::string>& argv);
};

}  // namespace weft
