#include "sw/sweep/journal.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <filesystem>
#include <system_error>

#include "weft/errors.h"
#include "weft/output_file.h"

namespace weft::sweep {

Journal::Journal(std::string file) : file_(std::move(file)) {
  if (std::filesystem::is_other(file_)) {
    throw Error(fmt::format("a sweep resumes from its table, so {} must be a plain file", file_));
  }
  lock();
}

void Journal::lock() {
  FileDescriptor file(open(file_.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666));
  if (file.get() < 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write " + file_);
  }
  // Some network file systems have no locks.
  if (flock(file.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw Error(fmt::format("another sweep is writing {}: give each a --csv of its own", file_));
  }
  locked_ = std::move(file);
}

void Journal::replace(const formats::Table& table) {
  write_file(file_, table.csv());
  lock();
}

void Journal::append(const formats::Row& row) const {
  const std::string line = formats::csv_line(row);
  errno = ENOSPC;  // unless it fails outright
  if (write(locked_.get(), line.data(), line.size()) != std::ssize(line)) {
    throw std::system_error(errno, std::generic_category(), "cannot write " + file_);
  }
}

}  // namespace weft::sweep
