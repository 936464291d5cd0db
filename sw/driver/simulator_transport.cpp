#include "simulator_transport.h"

#include <fmt/format.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cstring>

#include "weft/errors.h"

namespace weft {
namespace {

// A request takes a small part of a second, so a simulator that is silent this long has hung.
constexpr timeval patience{.tv_sec = 120, .tv_usec = 0};

std::string describe_end(std::optional<int> exit_code) {
  if (!exit_code) return "it does not answer";
  if (*exit_code > 128)
    return fmt::format("it ended on the signal '{}'", strsignal(*exit_code - 128));
  return fmt::format("it exited with code {}", *exit_code);
}

}  // namespace

SimulatorTransport::SimulatorTransport(const Process::Command& simulator) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw Error(fmt::format("cannot make a link to the simulator: {}", std::strerror(errno)));
  }
  socket_ = FileDescriptor::duplicate(FileDescriptor(ends[0]).get());
  client_ = protocol::Client(socket_.get());
  setsockopt(socket_.get(), SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
  {
    const auto far_end = FileDescriptor::duplicate(FileDescriptor(ends[1]).get());
    process_.emplace(simulator,
                     Process::Redirections{{STDOUT_FILENO, STDERR_FILENO},
                                           {protocol::simulator_fd, far_end.get()}},
                     std::vector<std::string>{"SC_COPYRIGHT_MESSAGE=DISABLE"});
  }
}

// A simulator ends when its link closes, so it does not outlive a host that is killed either.
SimulatorTransport::~SimulatorTransport() {
  socket_ = FileDescriptor();
  process_->wait_briefly();
}

void SimulatorTransport::send(const auto& request) {
  try {
    request();
  } catch (const protocol::Failure& failure) {
    throw Error(failure.what());
  } catch (const protocol::LinkError&) {
    const std::string reason = describe_end(process_->wait_briefly());
    socket_ = FileDescriptor();  // A late reply must not answer the next request.
    client_ = protocol::Client(socket_.get());
    throw Error("the simulator is lost: " + reason);
  }
}

void SimulatorTransport::read(uint64_t address, std::span<std::byte> data) {
  send([&] { client_.read(address, data); });
}

void SimulatorTransport::write(uint64_t address, std::span<const std::byte> data) {
  send([&] { client_.write(address, data); });
}

void SimulatorTransport::flush() {
  send([&] { client_.flush(); });
}

void SimulatorTransport::advance(uint64_t max_cycles, std::chrono::microseconds slice) {
  send([&] { client_.wait(max_cycles, slice); });
}

void SimulatorTransport::record(const Recording& recording, const Receiver& receiver) {
  send([&] { client_.record(recording, receiver); });
}

}  // namespace weft
