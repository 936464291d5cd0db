#include "tile_port.h"

#include <fmt/format.h>

#include <array>

#include "board_transport.h"
#include "simulator.h"
#include "simulator_transport.h"
#include "sw/monitor/mailbox.h"
#include "weft/overview.h"

namespace weft {
namespace {

constexpr uint64_t status_attention = 1, status_paused = 2, status_double_error = 8;

std::unique_ptr<Transport> connect(std::string_view target, const DeviceOptions& options) {
  const bool board = is_board(target);
  if (!board && target != "rtl" && target != "model" && target != "iss") {
    throw Error(fmt::format("no target '{}': give rtl, model, iss or uart:DEVICE", target));
  }
  if (target != "rtl" && options.check) {
    throw Error("checking compares the RTL with iss, so it needs the target rtl");
  }
  if (target != "rtl" && options.seed != 0) {
    throw Error("a seed chooses random stalls, so it needs the target rtl");
  }
  if (target != "rtl" && options.all_signals) throw Error("only the target rtl has signals");
  if (options.config.has_node() && (options.debuggable || options.all_signals)) {
    throw Error(fmt::format("{} cannot be used with a mesh or outside memory: {}",
                            options.debuggable ? "a debugger" : "a wave of every signal",
                            options.debuggable ? "its monitor knows one core and one memory"
                                               : "each tile is a simulation of its own"));
  }
  if (options.config.has_node() && !options.events.empty()) {
    throw Error("events are logged only for a single tile, with no mesh or outside memory");
  }
  if (!board) return std::make_unique<SimulatorTransport>(prepare_simulator(target, options));
  const Config& config = options.config;
  const auto changes = config.changes_from(config.plain());
  if (!changes.empty()) {
    throw Error(fmt::format("a board cannot be given {}: it is what its bitstream was built as",
                            fmt::join(changes, ", ")));
  }
  return std::make_unique<BoardTransport>(PortSettings::parse(target));
}

std::string describe(const Config& config) {
  return fmt::format("lanes={} vlen={} memory={}KiB", config.lanes, config.vlen,
                     config.memory / 1024);
}

}  // namespace

TilePort::TilePort(std::string_view target, const DeviceOptions& options)
    : transport_(connect(target, options)), is_board_(is_board(target)) {
  const Config& wanted = options.config;
  config_ = wanted;
  identify(target);
  const bool is_default = wanted.name == default_config().name;
  const bool any_will_do = is_default && describe(wanted) == describe(default_config());
  if (!any_will_do && describe(wanted) != describe(config_)) {
    throw Error(
        fmt::format("{} has {}, but the configuration asks for {}\n"
                    "note: leave out the configuration to take the board as it is",
                    target, describe(config_), describe(wanted)));
  }
  config_.name = is_default && is_board(target) ? "board" : wanted.name;
  // A board keeps running whatever its last host left there.
  set(Register::Run, 0);
}

// The version comes first and alone, since another map may have no registers where ours has.
void TilePort::identify(std::string_view target) {
  static_assert(registers::address(Register::Version) ==
                registers::address(Register::Identity) + 8);
  const auto [identity, version] =
      load<std::array<uint64_t, 2>>(registers::address(Register::Identity));
  if (identity != registers::identity_value) {
    throw Error(fmt::format("{} is no Weft tile: its identity is {:#x}", target, identity));
  }
  if (version != registers::version_value) {
    throw Error(fmt::format(
        "{} has version {} of the register map, and this weft needs {}: build and load it anew",
        target, version, registers::version_value));
  }
  uint64_t lanes = 0;
  uint64_t vlen = 0;
  request_value(registers::address(Register::Lanes), lanes);
  request_value(registers::address(Register::Vlen), vlen);
  config_.memory = get(Register::MemoryBytes);
  config_.lanes = lanes;
  config_.vlen = vlen;
  config_.validate();
}

TilePort TilePort::of_mesh(unsigned index) const {
  TilePort tile = *this;
  tile.index_ = index;
  return tile;
}

std::string TilePort::label() const {
  return config_.tiles() > 1 ? fmt::format("tile {}: ", index_) : "";
}

uint64_t TilePort::global(uint64_t address) const {
  return index_ == 0 || weft_is_far(address) ? address : tile_address(config_, index_, address);
}

void TilePort::read(uint64_t address, std::span<std::byte> data) {
  request(address, data);
  flush();
  if (config_.ecc) of_mesh(tile_of(config_, global(address)).value_or(0)).check_memory();
}

void TilePort::check_memory() {
  const uint64_t address = config_.ecc ? get(Register::DoubleError) : 0;
  if (address == 0) return;
  const uint64_t pc = get(Register::Pc);
  set(Register::DoubleError, 0);
  throw Fault(
      fmt::format("{}double error: the word at {:#x} cannot be corrected", label(), address),
      HardwareError, pc, address);
}

void TilePort::flip(uint64_t address, unsigned bit) {
  const unsigned bits = config_.ecc ? stored_bits : 64;
  if (is_board_) throw Error("only a simulator's bits can be flipped");
  if (bit >= bits) throw Error(fmt::format("there is no bit {}: a word has {}", bit, bits));
  if (weft_is_far(address) || memory_from(config_, address) == 0) {
    throw Error(
        fmt::format("no bit can be flipped at {:#x}: it is not in a tile's memory", address));
  }
  store(tile_address(config_, index_, address, flip_view), static_cast<uint8_t>(bit));
}

Counters TilePort::counters() {
  Counters counts;
  for (const registers::Info& counter : registers::counters) {
    if (!counter.exists_in(config_)) continue;
    request_value(registers::address(counter.id), counts[std::string(counter.name)]);
  }
  flush();
  return counts;
}

TilePort::State TilePort::state() {
  // The status is read first: if it shows attention, the others are final.
  static_assert(registers::address(Register::Pc) == registers::address(Register::Status) + 8);
  std::array<uint64_t, 2> words{};
  request_value(registers::address(Register::Status), words);
  const uint64_t cycles = get(Register::Cycles);
  const auto [status, pc] = words;
  if ((status & status_double_error) != 0) check_memory();
  return {(status & status_attention) != 0, (status & status_paused) != 0, pc, cycles};
}

}  // namespace weft
