// Puts off Ctrl-C, and the other signals that end a command, until a job's files are complete.
#pragma once

#include <array>
#include <csignal>

#include "weft/errors.h"

namespace weft::jobs {

class Interrupted : public Error {
 public:
  using Error::Error;
};

// At the end of its scope, a signal that has come meanwhile ends the process. One that was ignored,
// as by nohup, stays so.
class Interrupts {
 public:
  static constexpr std::array signals{SIGINT, SIGTERM, SIGHUP, SIGPIPE};

  Interrupts();
  Interrupts(const Interrupts&) = delete;
  Interrupts& operator=(const Interrupts&) = delete;
  ~Interrupts();

  // The signal, or 0.
  [[nodiscard]] static int pending();

  // Throws Interrupted if one is pending.
  static void check();

 private:
  std::array<struct sigaction, signals.size()> before_{};
};

}  // namespace weft::jobs
