#include "weft/protocol.h"

#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <limits>
#include <random>
#include <thread>

#include "support.h"

namespace weft::test {
namespace {

using namespace std::chrono_literals;

// Memory from address 0, and a clock that asks for attention at a set cycle.
struct PlainTarget : protocol::Target {
  std::span<std::byte> range(uint64_t address, size_t length) {
    if (address + length > memory.size()) throw std::out_of_range("no such address");
    return std::span(memory).subspan(address, length);
  }
  void read(uint64_t address, std::span<std::byte> data) override {
    std::ranges::copy(range(address, data.size()), data.begin());
  }
  void write(uint64_t address, std::span<const std::byte> data) override {
    std::ranges::copy(data, range(address, data.size()).begin());
  }
  protocol::Progress run(uint64_t max_cycles) override {
    const uint64_t cycles = std::min(max_cycles, until_attention);
    until_attention -= cycles;
    return {until_attention == 0, cycles};
  }

  std::vector<std::byte> memory = std::vector<std::byte>(3 * protocol::max_transfer);
  uint64_t until_attention = 1'000'000;
};

struct Link {
  Link() {
    std::array<int, 2> ends{};
    BOOST_REQUIRE(socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) == 0);
    host = FileDescriptor(ends[0]);
    device = FileDescriptor(ends[1]);
  }

  FileDescriptor host;
  FileDescriptor device;
};

struct ServedLink : Link {
  ~ServedLink() { shutdown(host.get(), SHUT_RDWR); }

  PlainTarget target;
  protocol::Client client{host.get()};
  std::jthread server{[this] { protocol::serve(target, device.get()); }};
};

}  // namespace

BOOST_AUTO_TEST_SUITE(protocol)

BOOST_FIXTURE_TEST_CASE(long_transfers_arrive_whole, ServedLink) {
  std::vector<std::byte> sent(2 * weft::protocol::max_transfer + 5);
  std::ranges::generate(sent, [random = std::mt19937(1)]() mutable { return std::byte(random()); });
  client.write(3, sent);
  std::vector<std::byte> received(sent.size());
  client.read(3, received);
  client.flush();
  BOOST_CHECK(received == sent);
  BOOST_CHECK(std::ranges::equal(target.range(3, sent.size()), sent));
}

BOOST_FIXTURE_TEST_CASE(a_wait_ends_at_the_slice_the_limit_or_attention, ServedLink) {
  constexpr uint64_t unlimited = std::numeric_limits<uint64_t>::max();
  const auto left_after = [&](uint64_t max_cycles, std::chrono::microseconds slice) {
    client.wait(max_cycles, slice);
    client.flush();
    return target.until_attention;
  };
  const uint64_t left = left_after(unlimited, 0s);
  BOOST_TEST((left > 0 && left < 1'000'000));
  BOOST_TEST(left_after(12345, 1h) == left - 12345);
  BOOST_TEST(left_after(unlimited, 1h) == 0U);
}

BOOST_FIXTURE_TEST_CASE(a_failure_comes_as_text_and_the_link_lives_on, ServedLink) {
  std::array<std::byte, 8> word{};
  client.read(1 << 30, word);
  client.write(0, std::as_bytes(std::span("dropped")));
  BOOST_TEST(message_of<weft::protocol::Failure>([&] { client.flush(); }) == "no such address");
  word.fill(std::byte{1});
  client.read(0, word);
  client.flush();
  BOOST_CHECK(word == decltype(word){});
}

BOOST_FIXTURE_TEST_CASE(noise_and_a_closed_link_are_errors, Link) {
  weft::protocol::Client client(host.get());
  const auto message = [&] {
    client.wait(1, 1s);
    return message_of<weft::protocol::LinkError>([&] { client.flush(); });
  };
  BOOST_REQUIRE(send(device.get(), "noise", 5, 0) == 5);
  BOOST_TEST(message() == "a frame is too long");
  device = FileDescriptor();
  BOOST_TEST(message() == "the link closed");
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace weft::test
