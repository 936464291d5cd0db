// Feeds the readers good input with random damage. Each must take it or throw its documented error.
// WEFT_DAMAGE_ROUNDS=N runs longer; `./run sanitize` also sees a fault that does not crash.
#include <elf.h>
#include <sys/socket.h>

#include <array>
#include <cstring>
#include <random>

#include "support.h"
#include "weft/config.h"
#include "weft/errors.h"
#include "weft/program.h"
#include "weft/protocol.h"
#include "weft/serial_frame.h"
#include "weft/source_map.h"

namespace weft::test {
namespace {

using namespace std::chrono_literals;

struct Damage {
  size_t below(size_t bound) { return random() % bound; }

  // One to four faults, in the bytes from `first` up to `last`.
  std::string apply(std::string text, size_t first = 0, size_t last = std::string::npos) {
    for (size_t faults = 1 + below(4); faults > 0 && first < text.size(); --faults) {
      const size_t at = first + below(std::min(last, text.size()) - first);
      const size_t length = std::min(1 + below(8), text.size() - at);
      switch (below(12)) {
        case 0: text.resize(at); break;
        case 1: text.insert(at, text.substr(below(text.size()), 20)); break;
        case 2:
        case 3: text.replace(at, length, length, below(2) == 0 ? '\0' : '\xff'); break;
        case 4:
        case 5: text[at] = static_cast<char>('0' + below(10)); break;
        default: text[at] = static_cast<char>(text[at] ^ 1 << below(8));
      }
    }
    return text;
  }

  // Damage that is always refused, or never, would test little.
  template <typename Refusal>
  void repeat(const auto& attempt) {
    const char* wanted = std::getenv("WEFT_DAMAGE_ROUNDS");
    const size_t rounds = wanted != nullptr ? std::stoul(wanted) : 400;
    size_t refused = 0;
    for (size_t round = 0; round < rounds; ++round) {
      BOOST_TEST_CHECKPOINT("round " << round);
      try {
        attempt();
      } catch (const Refusal& refusal) {
        BOOST_REQUIRE(std::strlen(refusal.what()) > 0);
        ++refused;
      }
    }
    BOOST_TEST((refused > 0 && refused < rounds), refused << " of " << rounds << " were refused");
  }

  std::mt19937_64 random{1};
};

// All that one end sends has arrived when the other starts.
struct Wire {
  explicit Wire(std::string_view sent) {
    std::array<int, 2> ends{};
    BOOST_REQUIRE(socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) == 0);
    far = FileDescriptor(ends[0]);
    near = FileDescriptor(ends[1]);
    BOOST_REQUIRE(send(far.get(), sent.data(), sent.size(), 0) == std::ssize(sent));
    shutdown(far.get(), SHUT_WR);
  }

  FileDescriptor far, near;
};

std::string frame(uint8_t kind, const std::string& payload) {
  const auto length = static_cast<uint32_t>(payload.size());
  return static_cast<char>(kind) +
         std::string(reinterpret_cast<const char*>(&length), sizeof length) + payload;
}

std::string frame(uint8_t kind, std::initializer_list<uint64_t> numbers) {
  return frame(kind, std::string(reinterpret_cast<const char*>(numbers.begin()),
                                 numbers.size() * sizeof(uint64_t)));
}

struct SmallTarget : weft::protocol::Target {
  static void check(uint64_t address, size_t length) {
    if (address > 256 || length > 256) throw std::out_of_range("no such address");
  }
  void read(uint64_t address, std::span<std::byte> data) override { check(address, data.size()); }
  void write(uint64_t address, std::span<const std::byte> data) override {
    check(address, data.size());
  }
  weft::protocol::Progress run(uint64_t max_cycles) override { return {true, max_cycles}; }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(damage, Damage)

BOOST_AUTO_TEST_CASE(programs) {
  const std::string source = source_folder / "sw/examples/hello.c", file = scratch("hello.elf");
  BOOST_REQUIRE(execute({weft_command, "cc", "-g", source, "-o", file}).exit_code == 0);
  const std::string good = read_file(file);
  Elf64_Ehdr header{};
  std::memcpy(&header, good.data(), sizeof header);
  const std::array<std::pair<size_t, size_t>, 3> parts{
      {{0, header.e_phoff + size_t{header.e_phnum} * header.e_phentsize},
       {header.e_shoff, good.size()},
       {0, good.size()}}};
  repeat<Error>([&] {
    const auto [first, last] = parts.at(below(parts.size()));
    const Program program(write_scratch("damaged.elf", apply(good, first, last)));
    const uint64_t main = program.function("main");
    BOOST_REQUIRE(program.describe(main).starts_with("0x"));
    for (const Program::Segment& segment : program.segments()) {
      BOOST_REQUIRE(segment.data.size() <= segment.size);
    }
    std::ignore = program.instruction_at(main);
    std::ignore = SourceMap(program).find(main);
  });
}

BOOST_AUTO_TEST_CASE(configurations) {
  const std::string good = Config::load("lanes2").toml(true);
  repeat<std::runtime_error>([&] {
    const Config config = Config::load(write_scratch("damaged.toml", apply(good)));
    BOOST_REQUIRE(Config::load(write_scratch("again.toml", config.toml())).toml() == config.toml());
  });
}

BOOST_AUTO_TEST_CASE(settings) {
  const Words good{"lanes=2", "memory=256KiB", "vlen=2048", "chaining=slot", "banks=auto"};
  repeat<std::runtime_error>([&] {
    Config config = Config::load("lanes4");
    config.set(below(10) == 0 ? good.front() : apply(good.at(below(good.size()))));
    config.validate();
  });
}

BOOST_AUTO_TEST_CASE(requests_to_a_simulator) {
  const std::string accesses = frame(1, {8, 16}) + frame(2, {8, 1, 2}) + frame(3, {100, 1000});
  const std::string good = frame(5, accesses) + frame(5, frame(4, {1, 0, 9, 0, 0}));
  repeat<weft::protocol::LinkError>([&] {
    SmallTarget target;
    weft::protocol::serve(target, Wire(apply(good)).near.get(), [](auto&, auto&) {});
  });
}

BOOST_AUTO_TEST_CASE(replies_from_a_simulator) {
  const std::string good = frame(0x82, {1, 2, 3}) + frame(0x80, {7, 8});
  repeat<std::runtime_error>([&] {
    const Wire wire(apply(good));
    weft::protocol::Client client(wire.near.get());
    std::array<std::byte, 16> data{};
    client.read(0, data);
    client.wait(1, 1s);
    client.flush();
  });
}

// Damage on the line fails the CRC. Damage before the CRC reaches the reader of replies.
BOOST_AUTO_TEST_CASE(replies_from_a_board) {
  const std::string good = "\x01 some data \x7e\x7d and a status";
  const auto bytes = [](const std::string& text) {
    return serial::Bytes(text.begin(), text.end());
  };
  const serial::Bytes sent = serial::frame(bytes(good));
  repeat<std::bad_optional_access>([&] {
    serial::Deframer deframer;
    for (const uint8_t byte : bytes(apply({sent.begin(), sent.end()}))) {
      if (const auto content = deframer.take(byte)) BOOST_REQUIRE(*content == bytes(good));
    }
    const auto reply = serial::Reply::parse(bytes(apply(good)));
    if (!reply) throw std::bad_optional_access();
    std::array<uint8_t, serial::max_count> data{};
    serial::restore_repeats(reply->data, data);
  });
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace weft::test
