#include "sw/jobs/interrupts.h"

#include <atomic>
#include <cstdio>

namespace weft::jobs {
namespace {

std::atomic<int> caught_signal = 0;

}  // namespace

Interrupts::Interrupts() {
  // Without SA_RESTART, so that a wait for input or for gdb returns.
  struct sigaction action{};
  action.sa_handler = [](int signal) { caught_signal = signal; };
  for (size_t i = 0; i < signals.size(); ++i) {
    sigaction(signals[i], nullptr, &before_[i]);
    if (before_[i].sa_handler != SIG_IGN) sigaction(signals[i], &action, nullptr);
  }
}

Interrupts::~Interrupts() {
  for (size_t i = 0; i < signals.size(); ++i) sigaction(signals[i], &before_[i], nullptr);
  if (!pending()) return;
  std::fflush(nullptr);
  std::raise(caught_signal);
}

int Interrupts::pending() { return caught_signal; }

void Interrupts::check() {
  if (pending()) throw Interrupted("interrupted");
}

}  // namespace weft::jobs
