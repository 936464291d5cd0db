#include "weft/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <system_error>
#include <thread>

namespace weft {
namespace {

std::vector<char*> pointers_to(const std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (const std::string& string : strings) pointers.push_back(const_cast<char*>(string.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

}  // namespace

FileDescriptor::~FileDescriptor() {
  if (fd_ >= 0) close(fd_);
}

FileDescriptor FileDescriptor::duplicate(int fd) {
  return FileDescriptor(fcntl(fd, F_DUPFD_CLOEXEC, STDERR_FILENO + 1));
}

TemporaryFolder::TemporaryFolder() {
  std::string name = std::filesystem::temp_directory_path() / "weft-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) {
    throw std::system_error(errno, std::generic_category(), "cannot make the folder " + name);
  }
  path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

Process::Process(const Command& command, const Redirections& redirections,
                 const std::vector<std::string>& settings) {
  std::vector<std::string> environment = settings;  // The first of two equal names counts.
  for (char** entry = environ; *entry != nullptr; ++entry) environment.emplace_back(*entry);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (const auto& [theirs, ours] : redirections) {
    posix_spawn_file_actions_adddup2(&actions, ours, theirs);
  }
  const int error = posix_spawnp(&pid_, command.front().c_str(), &actions, nullptr,
                                 pointers_to(command).data(), pointers_to(environment).data());
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    throw std::system_error(error, std::generic_category(), "cannot start " + command.front());
  }
}

Process::~Process() {
  if (!exit_code_) kill(pid_, SIGKILL);
  wait();
}

void Process::reap(int options) {
  int status = 0;
  const pid_t result = waitpid(pid_, &status, options);
  if (result == pid_) {
    exit_code_ = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
  } else if (result < 0 && errno != EINTR) {
    exit_code_ = EXIT_FAILURE;  // The application ignores SIGCHLD, so the status is lost.
  }
}

int Process::wait() {
  while (!exit_code_) reap(0);
  return *exit_code_;
}

std::optional<int> Process::wait_briefly() {
  using namespace std::chrono_literals;
  for (auto pause = 250us; !exit_code_ && pause < 1s; pause *= 2) {
    std::this_thread::sleep_for(pause);
    reap(WNOHANG);
  }
  return exit_code_;
}

double Process::cpu_seconds() const {
  clockid_t clock = 0;
  timespec time{};
  if (clock_getcpuclockid(pid_, &clock) == 0) clock_gettime(clock, &time);
  return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

}  // namespace weft
