#include "weft/protocol.h"

#include <sys/socket.h>

#include <algorithm>
#include <bit>
#include <cerrno>
#include <cstring>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace weft::protocol {
namespace {

static_assert(std::endian::native == std::endian::little);

enum class Kind : uint8_t {
  Read = 1,
  Write = 2,
  Wait = 3,
  Record = 4,
  Batch = 5,
  Done = 0x80,
  Failed = 0x81,
  Data = 0x82
};

using Bytes = std::vector<std::byte>;

struct [[gnu::packed]] Header {
  Kind kind;
  uint32_t length;
};

constexpr size_t max_payload = max_transfer + sizeof(Header) + sizeof(uint64_t);

// Its payload is in a buffer of the receiver's.
struct Frame {
  Kind kind;
  std::span<const std::byte> payload;

  [[nodiscard]] uint64_t number(size_t index) const {
    uint64_t value = 0;
    if (payload.size() < (index + 1) * sizeof value) throw LinkError("a frame is too short");
    std::memcpy(&value, &payload[index * sizeof value], sizeof value);
    return value;
  }
};

Bytes encode(Kind kind, std::initializer_list<uint64_t> numbers,
             std::span<const std::byte> data = {}) {
  const auto head = std::as_bytes(std::span(numbers));
  const Header header{kind, static_cast<uint32_t>(head.size() + data.size())};
  Bytes bytes(sizeof header + header.length);
  std::memcpy(bytes.data(), &header, sizeof header);
  std::ranges::copy(data, std::ranges::copy(head, bytes.begin() + sizeof header).out);
  return bytes;
}

void send_all(int fd, std::span<const std::byte> rest) {
  while (!rest.empty()) {
    const ssize_t sent = send(fd, rest.data(), rest.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) throw LinkError("the link closed");
    rest = rest.subspan(std::max<ssize_t>(sent, 0));
  }
}

bool receive_all(int fd, std::span<std::byte> rest) {
  while (!rest.empty()) {
    const ssize_t received = recv(fd, rest.data(), rest.size(), 0);
    if (received == 0 || (received < 0 && errno != EINTR)) return false;
    rest = rest.subspan(std::max<ssize_t>(received, 0));
  }
  return true;
}

// Empty once the other end has closed the link.
std::optional<Frame> receive_frame(int fd, Bytes& buffer) {
  Header header{Kind::Failed, 0};
  if (!receive_all(fd, std::as_writable_bytes(std::span(&header, 1)))) return std::nullopt;
  if (header.length > max_payload) throw LinkError("a frame is too long");
  buffer.resize(header.length);
  if (!receive_all(fd, buffer)) return std::nullopt;
  return Frame{header.kind, buffer};
}

// Targets differ in speed a thousandfold, so steps double until one takes a part of the slice.
void run_for_slice(Target& target, uint64_t max_cycles, std::chrono::microseconds slice) {
  using Clock = std::chrono::steady_clock;
  const auto start = Clock::now();
  for (uint64_t step = 256, cycles = 0;;) {
    const auto before = Clock::now();
    const Progress progress = target.run(std::min(step, max_cycles - cycles));
    cycles += progress.cycles;
    const auto after = Clock::now();
    if (progress.attention || cycles >= max_cycles || after - start >= slice) return;
    if (after - before < slice / 8 && step < max_cycles / 2) step *= 2;
  }
}

// Adds what it reads to `reply`.
void answer(Target& target, const Frame& request, const Recorder& recorder, Outbox& outbox,
            Bytes& reply) {
  switch (request.kind) {
    case Kind::Read: {
      const uint64_t length = request.number(1);
      if (length > max_transfer - reply.size()) throw LinkError("a read is too long");
      reply.resize(reply.size() + length);
      return target.read(request.number(0), std::span(reply).last(length));
    }
    case Kind::Write: {
      const uint64_t address = request.number(0);
      return target.write(address, request.payload.subspan(sizeof address));
    }
    case Kind::Wait:
      return run_for_slice(target, request.number(0), std::chrono::microseconds(request.number(1)));
    case Kind::Record:
      if (!recorder) return;
      return recorder({request.number(0), request.number(1), request.number(2), request.number(3),
                       request.number(4)},
                      outbox);
    default: throw LinkError("a request is of no known kind");
  }
}

Bytes answer_batch(Target& target, const Frame& batch, const Recorder& recorder, Outbox& outbox) {
  if (batch.kind != Kind::Batch) throw LinkError("a request is no batch");
  Bytes reply;
  for (std::span<const std::byte> rest = batch.payload; !rest.empty();) {
    Header header{Kind::Failed, 0};
    std::memcpy(&header, rest.data(), std::min(sizeof header, rest.size()));
    if (rest.size() < sizeof header + header.length) throw LinkError("a frame is too short");
    answer(target, {header.kind, rest.subspan(sizeof header, header.length)}, recorder, outbox,
           reply);
    rest = rest.subspan(sizeof header + header.length);
  }
  return reply;
}

// Returns the payload of the reply Done.
Bytes exchange(int fd, const Receiver& receiver, const Bytes& batch) {
  send_all(fd, encode(Kind::Batch, {}, batch));
  Bytes payload;
  std::optional<Frame> reply;
  while ((reply = receive_frame(fd, payload)) && reply->kind == Kind::Data) {
    const auto channel = static_cast<Channel>(reply->number(0));
    if (receiver) receiver(channel, reply->payload.subspan(sizeof(uint64_t)));
  }
  if (!reply) throw LinkError("the link closed");
  if (reply->kind == Kind::Failed) {
    throw Failure(std::string(reinterpret_cast<const char*>(payload.data()), payload.size()));
  }
  if (reply->kind != Kind::Done) throw LinkError("a reply is of no known kind");
  return payload;
}

}  // namespace

void Outbox::put(Channel channel, std::span<const std::byte> data) {
  Bytes& unsent = unsent_[channel];
  while (!data.empty()) {
    const auto part = data.first(std::min(data.size(), max_transfer));
    if (unsent.size() + part.size() > max_transfer) flush();
    unsent.insert(unsent.end(), part.begin(), part.end());
    data = data.subspan(part.size());
  }
}

void Outbox::flush() {
  for (auto& [channel, unsent] : unsent_) {
    if (unsent.empty()) continue;
    try {
      send_all(fd_, encode(Kind::Data, {static_cast<uint64_t>(channel)}, unsent));
    } catch (const LinkError&) {  // NOLINT(bugprone-empty-catch): the reply finds the host gone
    }
    unsent.clear();
  }
}

void serve(Target& target, int fd, const Recorder& recorder) {
  Outbox outbox(fd);
  Bytes buffer;
  while (const std::optional<Frame> batch = receive_frame(fd, buffer)) {
    Bytes reply;
    try {
      reply = encode(Kind::Done, {}, answer_batch(target, *batch, recorder, outbox));
    } catch (const std::exception& error) {
      const auto text = std::string_view(error.what()).substr(0, max_transfer);
      reply = encode(Kind::Failed, {}, std::as_bytes(std::span(text)));
    }
    outbox.flush();
    try {
      send_all(fd, reply);
    } catch (const LinkError&) {
      return;  // The host left while its request was running.
    }
  }
}

void Client::queue(std::span<const std::byte> frame, std::span<std::byte> answer) {
  if (batch_.size() + frame.size() > max_payload || answer_bytes_ + answer.size() > max_transfer) {
    flush();
  }
  batch_.insert(batch_.end(), frame.begin(), frame.end());
  answers_.push_back(answer);
  answer_bytes_ += answer.size();
}

void Client::flush() {
  if (batch_.empty()) return;
  const auto answers = std::exchange(answers_, {});
  const size_t expected = std::exchange(answer_bytes_, 0);
  const Bytes reply = exchange(fd_, receiver_, std::exchange(batch_, {}));
  if (reply.size() != expected) throw LinkError("a reply has the wrong length");
  std::span<const std::byte> rest = reply;
  for (const std::span<std::byte> answer : answers) {
    std::ranges::copy(rest.first(answer.size()), answer.begin());
    rest = rest.subspan(answer.size());
  }
}

void Client::read(uint64_t address, std::span<std::byte> data) {
  for (size_t done = 0; done < data.size(); done += max_transfer) {
    const size_t length = std::min(max_transfer, data.size() - done);
    queue(encode(Kind::Read, {address + done, length}), data.subspan(done, length));
  }
}

void Client::write(uint64_t address, std::span<const std::byte> data) {
  for (size_t done = 0; done < data.size(); done += max_transfer) {
    const size_t length = std::min(max_transfer, data.size() - done);
    queue(encode(Kind::Write, {address + done}, data.subspan(done, length)));
  }
}

void Client::wait(uint64_t max_cycles, std::chrono::microseconds slice) {
  const auto microseconds = static_cast<uint64_t>(std::max<int64_t>(slice.count(), 0));
  queue(encode(Kind::Wait, {max_cycles, microseconds}));
}

void Client::record(const Recording& recording, Receiver receiver) {
  queue(encode(Kind::Record, {recording.channels, recording.first, recording.last,
                              recording.function, recording.tile}));
  receiver_ = std::move(receiver);
}

}  // namespace weft::protocol
