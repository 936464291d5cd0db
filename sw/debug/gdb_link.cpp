#include "sw/debug/gdb_link.h"

#include <fmt/format.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>

#include <cstring>
#include <numeric>

#include "sw/jobs/interrupts.h"

namespace weft::debug {
namespace {

constexpr char halt_request = '\x03';

std::string checksum(std::string_view packet) {
  return fmt::format("{:02x}", std::accumulate(packet.begin(), packet.end(), 0) & 0xff);
}

bool is_readable(int fd, int milliseconds) {
  pollfd events{fd, POLLIN, 0};
  return poll(&events, 1, milliseconds) > 0;
}

void await_input(int fd) {
  while (!is_readable(fd, 200)) {
    if (jobs::Interrupts::pending()) throw jobs::Interrupted("interrupted while waiting for gdb");
  }
}

void enable(int fd, int level, int option) {
  const int on = 1;
  setsockopt(fd, level, option, &on, sizeof on);
}

}  // namespace

GdbLink::GdbLink(uint16_t port) : listener_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  enable(listener_.get(), SOL_SOCKET, SO_REUSEADDR);
  sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {}};
  auto* const generic = reinterpret_cast<sockaddr*>(&address);
  socklen_t size = sizeof address;
  if (bind(listener_.get(), generic, size) != 0 || listen(listener_.get(), 1) != 0 ||
      getsockname(listener_.get(), generic, &size) != 0) {
    throw Error(fmt::format("cannot listen on port {}: {}\nnote: --gdb 0 takes a free port", port,
                            std::strerror(errno)));
  }
  port_ = ntohs(address.sin_port);
}

bool GdbLink::fill() {
  std::array<char, 4096> bytes{};
  const ssize_t count = recv(client_.get(), bytes.data(), bytes.size(), 0);
  if (count > 0) unread_.append(bytes.data(), count);
  if (count == 0 || (count < 0 && errno != EINTR)) close();
  return client_.get() >= 0;
}

std::optional<char> GdbLink::next() {
  while (unread_.empty()) {
    if (client_.get() < 0) return std::nullopt;
    await_input(client_.get());
    fill();
  }
  const char first = unread_.front();
  unread_.erase(0, 1);
  return first;
}

void GdbLink::write(std::string_view bytes) {
  while (!bytes.empty() && client_.get() >= 0) {
    const ssize_t count = ::send(client_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (count < 0 && errno != EINTR) close();
    bytes.remove_prefix(std::max<ssize_t>(count, 0));
  }
}

std::optional<std::string> GdbLink::read_packet() {
  while (const std::optional<char> first = next()) {
    if (first == '-') write(last_sent_);
    if (first == '+' || first == '-' || first == halt_request) continue;
    if (first != '$') break;
    std::string packet;
    for (std::optional<char> c; (c = next()) && c != '#'; packet += *c) {
      if (packet.size() == longest_packet) return std::nullopt;
    }
    const bool is_whole = std::string{next().value_or(0), next().value_or(0)} == checksum(packet);
    write(is_whole ? "+" : "-");
    if (is_whole) return packet;
  }
  return std::nullopt;
}

std::optional<std::string> GdbLink::receive() {
  while (listener_.get() >= 0) {
    await_input(listener_.get());
    client_ = FileDescriptor(accept4(listener_.get(), nullptr, nullptr, SOCK_CLOEXEC));
    enable(client_.get(), IPPROTO_TCP, TCP_NODELAY);
    unread_.clear();
    if (std::optional<std::string> packet = read_packet()) {
      listener_ = FileDescriptor();
      return packet;
    }
    close();
  }
  return read_packet();
}

void GdbLink::send(std::string_view packet) {
  std::string escaped;
  for (const char c : packet) {
    const bool is_special = c == '#' || c == '$' || c == '}' || c == '*';
    if (is_special) escaped += '}';
    escaped += static_cast<char>(is_special ? c ^ 0x20 : c);
  }
  last_sent_ = '$' + escaped + '#' + checksum(escaped);
  write(last_sent_);
}

void GdbLink::hang_up() {
  while (connected() && unread_.size() < longest_packet && is_readable(client_.get(), 1000)) fill();
  close();
}

bool GdbLink::wants_halt() {
  if (client_.get() < 0 || (is_readable(client_.get(), 0) && !fill())) return true;
  return std::erase(unread_, halt_request) != 0;
}

}  // namespace weft::debug
