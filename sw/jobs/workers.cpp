#include "sw/jobs/workers.h"

#include <fmt/core.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cstdlib>
#include <exception>
#include <thread>
#include <vector>

namespace weft::jobs {

void run_workers(size_t count, const std::function<void(const std::stop_token&)>& work) {
  std::stop_source stop;
  std::exception_ptr failure;
  std::vector<std::jthread> workers(count);
  for (std::jthread& worker : workers) {
    worker = std::jthread([&] {
      try {
        work(stop.get_token());
      } catch (...) {
        if (stop.request_stop()) failure = std::current_exception();
      }
    });
  }
  workers.clear();
  show_status("");
  if (failure) std::rethrow_exception(failure);
}

bool shows_status() {
  const char* kind = std::getenv("TERM");
  if (isatty(STDERR_FILENO) == 0 || kind == nullptr || std::string_view(kind) == "dumb") {
    return false;
  }
  const pid_t foreground = tcgetpgrp(STDERR_FILENO);
  return foreground <= 0 || foreground == getpgrp();
}

void show_status(const std::string& text) {
  if (shows_status()) fmt::print(stderr, "\r\x1b[K{}", text);
}

double cpu_seconds(int who) {
  rusage usage{};
  getrusage(who, &usage);
  const auto seconds = [](timeval time) { return time.tv_sec + 1e-6 * time.tv_usec; };
  return seconds(usage.ru_utime) + seconds(usage.ru_stime);
}

}  // namespace weft::jobs
