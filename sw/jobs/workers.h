// Does a job on several threads, and shows how it is getting on.
#pragma once

#include <functional>
#include <stop_token>
#include <string>

namespace weft::jobs {

// Runs `work` on each of `count` threads. If one throws, the others are asked to stop, and the
// first exception is thrown again once they have.
void run_workers(size_t count, const std::function<void(const std::stop_token&)>& work);

// Whether standard error is a terminal on which this process may redraw a line.
bool shows_status();

// If so, replaces its last line.
void show_status(const std::string& text);

// The processor time of RUSAGE_SELF, or of the RUSAGE_CHILDREN that have ended.
double cpu_seconds(int who);

}  // namespace weft::jobs
