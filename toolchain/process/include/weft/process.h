// Child processes, and owners of the files that go with them.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace weft {

class FileDescriptor {
 public:
  explicit FileDescriptor(int fd = -1) : fd_(fd) {}
  FileDescriptor(FileDescriptor&& other) noexcept : fd_(std::exchange(other.fd_, -1)) {}
  FileDescriptor& operator=(FileDescriptor other) noexcept {
    std::swap(fd_, other.fd_);
    return *this;
  }
  ~FileDescriptor();

  // A copy that no child inherits and that is never 0, 1 or 2, even if those are closed.
  static FileDescriptor duplicate(int fd);

  [[nodiscard]] int get() const { return fd_; }

 private:
  int fd_;
};

// A new folder, removed with its contents at the end of the scope.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

// A child process, killed at the end of the scope if it still runs.
class Process {
 public:
  using Command = std::vector<std::string>;
  using Redirections = std::map<int, int>;  // the child's descriptor, and ours that it becomes

  // Throws std::system_error if the program cannot be started. `settings` are NAME=VALUE.
  explicit Process(const Command& command, const Redirections& redirections = {},
                   const std::vector<std::string>& settings = {});
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  // Returns the exit code, which is 128 plus the signal for a process that a signal ended.
  int wait();

  // The same, or nothing if the process still runs after about a second.
  std::optional<int> wait_briefly();

  [[nodiscard]] pid_t id() const { return pid_; }

  // The processor time used so far. The process must not have been waited for.
  [[nodiscard]] double cpu_seconds() const;

 private:
  void reap(int options);

  pid_t pid_ = 0;
  std::optional<int> exit_code_;
};

}  // namespace weft
