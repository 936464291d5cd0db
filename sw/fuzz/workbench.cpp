#include "sw/fuzz/workbench.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <fstream>
#include <system_error>

#include "sw/jobs/interrupts.h"
#include "weft/read_file.h"

namespace weft::fuzz {
namespace {

using jobs::Interrupts;

constexpr int poll_milliseconds = 50;

[[noreturn]] void fail(const std::string& what) {
  throw std::system_error(errno, std::generic_category(), what);
}

}  // namespace

std::string Workbench::write(std::string_view name, std::string_view contents) const {
  if (!(std::ofstream(path(name)) << contents << std::flush)) fail("cannot write " + path(name));
  return path(name);
}

// The pipe ends when the command and its children have, so a simulator's files are then complete.
Workbench::Outcome Workbench::execute(const Process::Command& command) const {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) fail("cannot make a pipe");
  const FileDescriptor errors(ends[0]);
  FileDescriptor far_end(ends[1]);
  const FileDescriptor output(
      open(path("output").c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, S_IRUSR | S_IWUSR));
  if (output.get() < 0) fail("cannot write " + path("output"));
  Process process(command, {{STDOUT_FILENO, output.get()}, {STDERR_FILENO, far_end.get()}},
                  {"TMPDIR=" + path("")});
  far_end = FileDescriptor();

  std::string err;
  for (ssize_t count = -1; count != 0;) {
    if (Interrupts::pending() || Clock::now() > deadline_) throw Stopped{};
    pollfd waiting{.fd = errors.get(), .events = POLLIN, .revents = 0};
    if (poll(&waiting, 1, poll_milliseconds) <= 0) continue;
    std::array<char, 4096> buffer{};
    count = read(errors.get(), buffer.data(), buffer.size());
    if (count > 0) err.append(buffer.data(), count);
  }
  const int exit_code = process.wait();
  // Ctrl-C reaches the command too, perhaps before our own handler has run.
  for (const int number : Interrupts::signals) {
    if (exit_code == 128 + number) std::raise(number);
  }
  if (Interrupts::pending()) throw Stopped{};
  return {exit_code, read_file(path("output")), err};
}

}  // namespace weft::fuzz
