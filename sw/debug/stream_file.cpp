#include "sw/debug/stream_file.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <system_error>

#include "sw/jobs/interrupts.h"
#include "weft/errors.h"

namespace weft::debug {
namespace {

constexpr size_t flush_bytes = 64 * 1024;

// A child that starts meanwhile inherits the mask, and so outlives a Ctrl-C to finish its file.
class SignalsBlocked {
 public:
  SignalsBlocked() {
    sigset_t signals;
    sigemptyset(&signals);
    for (const int signal : jobs::Interrupts::signals) sigaddset(&signals, signal);
    sigprocmask(SIG_BLOCK, &signals, &before_);
  }
  SignalsBlocked(const SignalsBlocked&) = delete;
  SignalsBlocked& operator=(const SignalsBlocked&) = delete;
  ~SignalsBlocked() { sigprocmask(SIG_SETMASK, &before_, nullptr); }

 private:
  sigset_t before_{};
};

}  // namespace

StreamFile::Format wave_format(const std::string& name) {
  if (name.ends_with(".fst")) return StreamFile::Format::FstFromVcd;
  if (name.ends_with(".vcd")) return StreamFile::Format::Text;
  throw Error("the name of a wave must end in .fst or .vcd, and " + name + " does not");
}

StreamFile::StreamFile(const std::string& name, Format format) : name_(name), file_(name) {
  const std::string path = file_.stage_empty();
  if (format == Format::Text) {
    output_ = FileDescriptor(open(path.c_str(), O_WRONLY | O_CLOEXEC));
    if (output_.get() < 0) error_ = errno;
    check();
    return;
  }
  // A socket, since writing to a pipe would end this process if the converter had ended.
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) error_ = errno;
  check();
  output_ = FileDescriptor(ends[0]);
  const FileDescriptor input(ends[1]);
  try {
    const SignalsBlocked blocked;
    converter_.emplace(
        Process::Command{"vcd2fst", "--vcdname=-", "--fstname=" + path},
        Process::Redirections{{STDIN_FILENO, input.get()}, {STDOUT_FILENO, STDERR_FILENO}});
  } catch (const std::system_error& error) {
    throw Error(std::string(error.what()) +
                "\nnote: it comes with GTKWave; install the package gtkwave, or write a .vcd file");
  }
}

void StreamFile::write(std::string_view text) {
  buffer_ += text;
  if (buffer_.size() >= flush_bytes) flush();
}

void StreamFile::flush() {
  for (std::string_view rest = buffer_; !rest.empty() && error_ == 0;) {
    const ssize_t count = converter_ ? send(output_.get(), rest.data(), rest.size(), MSG_NOSIGNAL)
                                     : ::write(output_.get(), rest.data(), rest.size());
    if (count < 0 && errno != EINTR) error_ = errno;
    rest.remove_prefix(std::max<ssize_t>(count, 0));
  }
  buffer_.clear();
}

void StreamFile::check() const {
  if (error_ != 0)
    throw std::system_error(error_, std::generic_category(), "cannot write " + name_);
}

void StreamFile::commit() {
  flush();
  output_ = FileDescriptor();
  if (converter_ && converter_->wait() != 0) {
    throw std::runtime_error("cannot write " + name_ + ": vcd2fst failed");
  }
  check();
  file_.commit();
}

}  // namespace weft::debug
