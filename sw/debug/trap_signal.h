// What a trap would do to a Linux program.
#pragma once

#include <csignal>
#include <cstdint>

#include "sw/monitor/mailbox.h"

namespace weft::debug {

inline int trap_signal(uint64_t cause) {
  if (cause >> 63 != 0) return SIGALRM;  // an interrupt
  switch (cause) {
    case IllegalInstruction: return SIGILL;
    case Breakpoint: return SIGTRAP;
    case FetchMisaligned:
    case LoadMisaligned:
    case HardwareError:
    case StoreMisaligned: return SIGBUS;
    default: return SIGSEGV;
  }
}

}  // namespace weft::debug
