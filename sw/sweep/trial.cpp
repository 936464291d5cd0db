#include "sw/sweep/trial.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include "sw/jobs/interrupts.h"
#include "sw/sweep/results.h"
#include "weft/device.h"
#include "weft/process.h"
#include "weft/registers.h"

namespace weft::sweep {
namespace {

constexpr off_t longest_output = 200;

std::string first_line(std::string_view text) {
  return std::string(text.substr(0, text.find('\n')));
}

std::string last_line(const FileDescriptor& file) {
  const off_t end = lseek(file.get(), 0, SEEK_END),
              start = std::max<off_t>(end - longest_output, 0);
  std::string text(end - start, '\0');
  text.resize(std::max<ssize_t>(pread(file.get(), text.data(), text.size(), start), 0));
  text.erase(text.find_last_not_of(" \t\r\n") + 1);
  text.erase(0, text.find_last_of("\r\n") + 1);
  return text.erase(0, text.find_first_not_of(" \t"));
}

std::string status_of(Device& device, const Point& point, const Options& options) {
  const auto observe = [](const Progress&) { jobs::Interrupts::check(); };
  const int code = device.launch_main(point.arguments)
                       .wait({.cycles = options.max_cycles, .observer = observe})
                       .as<int>();
  return code == 0 ? std::string(status_ok) : fmt::format("exit code {}", code);
}

}  // namespace

Row run_point(const Point& point, const Program& program, const Options& options) {
  Row results(result_columns().size() - 1);
  results[0] = fmt::format("{}{}", status_invalid, point.flaw);
  if (!point.flaw.empty()) return results;

  const TemporaryFolder folder;
  const FileDescriptor nothing(open("/dev/null", O_RDWR | O_CLOEXEC));
  const FileDescriptor output(
      open((folder.path() / "output").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
  Device device =
      Device::open(options.target, {.config = point.config,
                                    .folders = {options.folders.begin(), options.folders.end()},
                                    .streams = {nothing.get(), output.get(), nothing.get()}});
  try {
    device.load(program);
    results[0] = status_of(device, point, options);
  } catch (const jobs::Interrupted&) {
    throw;
  } catch (const Error& error) {
    (void)device.counters();  // This throws if it was the simulator that failed.
    results[0] = first_line(error.what());
    results[1] = last_line(output);
    return results;
  }

  const Counters counters = device.counters();
  const double rate = static_cast<double>(counters.at("flops")) /
                      static_cast<double>(std::max<uint64_t>(counters.at("cycles"), 1));
  results = {results[0], last_line(output), fmt::format("{:.6g}", rate),
             fmt::format("{:.6g}", 1e6 * rate / point.config.clock_ps)};
  for (const registers::Info& counter : registers::counters) {
    const auto count = counters.find(std::string(counter.name));
    results.push_back(count == counters.end() ? "" : std::to_string(count->second));
  }
  return results;
}

}  // namespace weft::sweep
