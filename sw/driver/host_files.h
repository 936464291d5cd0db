// The files that a program may reach: its standard streams, and those under the allowed folders.
#pragma once

#include <array>
#include <cerrno>
#include <cstdint>
#include <filesystem>
#include <map>
#include <vector>

#include "weft/process.h"

namespace weft {

// The calls take and return what Linux's do: a negative result is an errno.
class HostFiles {
 public:
  // Throws Error if one of `folders` is not a folder.
  HostFiles(const std::vector<std::filesystem::path>& folders, std::array<int, 3> streams);

  int64_t open(const std::filesystem::path& path, uint64_t flags, uint64_t mode);
  int64_t unlink(const std::filesystem::path& path);
  int64_t close(int64_t fd) { return open_.erase(fd) == 1 ? 0 : -EBADF; }

  // The host's descriptor behind the program's, or -1, which every call refuses with EBADF.
  [[nodiscard]] int host_fd(int64_t fd) const;

  // Leaves only the standard streams open.
  void reset();

 private:
  [[nodiscard]] bool allows(const std::filesystem::path& resolved) const;

  std::vector<std::filesystem::path> folders_;
  std::array<FileDescriptor, 3> streams_;
  std::map<int64_t, FileDescriptor> open_;
};

}  // namespace weft
