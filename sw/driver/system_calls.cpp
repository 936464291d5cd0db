#include "system_calls.h"

#include <unistd.h>

#include <array>
#include <climits>
#include <memory>

#include "sw/runtime/linux.h"

namespace weft {
namespace {

// Clocks tell simulated time, which is the same on every run: cycles, at a board's 50 MHz.
constexpr uint64_t cycles_per_second = 50'000'000;

int64_t or_errno(int64_t result) { return result < 0 ? -errno : result; }

}  // namespace

int64_t SystemCalls::answer(const Mailbox& call) {
  const auto& x = call.x;
  const auto fd = static_cast<int32_t>(x[A0]);
  switch (x[A7]) {
    case LinuxRead: return read(files_.host_fd(fd), x[A1], x[A2]);
    case LinuxWrite: return write(fd, x[A1], x[A2]);
    case LinuxLseek: return or_errno(lseek(files_.host_fd(fd), off_t(x[A1]), int(x[A2])));
    case LinuxClose: return files_.close(fd);
    case LinuxOpenat:
    case LinuxUnlinkat: return on_path(call);
    case LinuxClockGettime: return read_clock(x[A1]);
    case LinuxBrk: memory_.move_heap_end(x[A0], x[Sp]); return int64_t(memory_.heap_end());
    case WeftHasNode: return tile_.config().has_node() ? 1 : 0;
    case WeftOutsideAllocate: return outside_.allocate_for_program(x[A0]);
    case WeftOutsideFree: return outside_.release_for_program(x[A0]);
    default: return -ENOSYS;
  }
}

int64_t SystemCalls::read(int fd, uint64_t address, uint64_t length) {
  if (!memory_.holds(address, length)) return -EFAULT;
  // Not cleared: a pipe may fill only a small part of it, again and again.
  const auto data = std::make_unique_for_overwrite<std::byte[]>(length);
  int64_t count = 0;
  while ((count = or_errno(::read(fd, data.get(), length))) == -EINTR) on_signal();
  if (count > 0) tile_.write(address, std::span(data.get(), count));
  return count;
}

int64_t SystemCalls::write(int fd, uint64_t address, uint64_t length) {
  if (!memory_.holds(address, length)) return -EFAULT;
  std::string data(length, '\0');
  tile_.read(address, std::as_writable_bytes(std::span(data)));
  return files_.write(fd, data);
}

int64_t SystemCalls::on_path(const Mailbox& call) {
  if (static_cast<int32_t>(call.x[A0]) != LinuxWorkingDirectory) return -EBADF;
  const std::optional<std::string> path = read_string(call.x[A1]);
  if (!path) return -EFAULT;
  if (path->empty()) return -ENOENT;
  return call.x[A7] == LinuxOpenat ? files_.open(*path, call.x[A2], call.x[A3])
                                   : files_.unlink(*path);
}

int64_t SystemCalls::read_clock(uint64_t address) {
  const uint64_t cycles = tile_.get(Register::Cycles);
  const std::array<uint64_t, 2> time{
      cycles / cycles_per_second, cycles % cycles_per_second * 1'000'000'000 / cycles_per_second};
  if (!memory_.holds(address, sizeof time)) return -EFAULT;
  tile_.store(address, time);
  return 0;
}

std::optional<std::string> SystemCalls::read_string(uint64_t address) {
  // Memory ends at a multiple of the block, and so does the part that a program may use.
  constexpr uint64_t block = 64;
  for (std::string text; memory_.holds(address, 1) && text.size() <= PATH_MAX;) {
    std::string part(block - address % block, '\0');
    tile_.read(address, std::as_writable_bytes(std::span(part)));
    text += part;
    address += part.size();
    if (const size_t end = text.find('\0'); end != std::string::npos) return text.substr(0, end);
  }
  return std::nullopt;
}

}  // namespace weft
