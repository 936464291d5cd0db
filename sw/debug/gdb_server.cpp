#include "sw/debug/gdb_server.h"

#include <fmt/format.h>

#include <charconv>
#include <map>

#include "sw/debug/gdb_link.h"
#include "sw/debug/gdb_registers.h"
#include "sw/debug/trap_signal.h"
#include "sw/jobs/shell.h"
#include "sw/monitor/mailbox.h"
#include "weft/isa.h"
#include "weft/output_file.h"

namespace weft::debug {
namespace {

using Bytes = std::vector<std::byte>;

// gdb's own numbers, which are not the host's.
enum GdbSignal : uint8_t { Int = 2, Ill = 4, Trap = 5, Kill = 9, Bus = 10, Segv = 11, Alarm = 14 };

GdbSignal signal_of(uint64_t cause) {
  if (cause == (uint64_t{1} << 63 | SoftwareInterrupt)) return Int;  // by which gdb halts it
  switch (trap_signal(cause)) {
    case SIGALRM: return Alarm;
    case SIGILL: return Ill;
    case SIGTRAP: return Trap;
    case SIGBUS: return Bus;
    default: return Segv;
  }
}

// Takes a hexadecimal number from the front, and the character that ends it.
uint64_t take_number(std::string_view& text) {
  uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, 16);
  if (error != std::errc()) throw std::invalid_argument("no number");
  text.remove_prefix(std::min<size_t>(end - text.data() + 1, text.size()));
  return value;
}

Bytes from_hex(std::string_view text, size_t bytes) {
  if (text.size() % 2 != 0 || text.size() / 2 != bytes) throw std::invalid_argument("wrong size");
  Bytes data(bytes);
  for (size_t i = 0; i < bytes; ++i) {
    std::string_view pair = text.substr(2 * i, 2);
    data[i] = static_cast<std::byte>(take_number(pair));
  }
  return data;
}

std::string to_hex(std::span<const std::byte> data) {
  std::string text;
  for (const std::byte byte : data) text += fmt::format("{:02x}", static_cast<unsigned>(byte));
  return text;
}

// gdb sets its breakpoints itself, by writing `ebreak` to memory.
class GdbServer {
 public:
  GdbServer(uint16_t port, const Device& device, Launch& launch, const Limits& limits)
      : link_(port),
        launch_(launch),
        limits_(limits),
        memory_end_(memory_base + device.config().memory),
        registers_(gdb_registers(launch, device.config().vlen)) {
    // The program may have been built in a folder that is gone.
    write_file(executable_, device.program().image());
  }

  Result serve() {
    fmt::print(stderr, "weft: waiting for gdb: {}\n",
               jobs::shell_command({"gdb-multiarch", executable_, "-ex",
                                    fmt::format("target remote 127.0.0.1:{}", link_.port())}));
    try {
      while (const std::optional<std::string> packet = link_.receive()) {
        if (packet->starts_with('k')) break;
        if (std::optional<Result> result = obey(*packet)) return *std::move(result);
      }
    } catch (const Error& error) {
      tell_user(error.what());
      link_.send(fmt::format("X{:02x}", +(is_fatal() ? signal_ : Kill)));
      throw;
    }
    if (is_fatal()) throw Fault(*halt_);
    throw Error("gdb has ended the run");
  }

 private:
  // Returns the result if the program has ended.
  std::optional<Result> obey(std::string_view packet) {
    const char kind = packet.empty() ? '\0' : packet[0];
    if (kind == 'D') return detach();
    if (kind != 'c' && kind != 'C' && kind != 's' && kind != 'S') {
      link_.send(answer(packet));
      return std::nullopt;
    }
    // The capitals pass the signal on, and the program has no handler.
    if ((kind == 'C' || kind == 'S') && is_fatal()) throw Fault(*halt_);
    std::optional<Result> result = kind == 's' || kind == 'S' ? step() : resume();
    if (!result && is_fatal()) tell_user(halt_->what());
    link_.send(result ? fmt::format("W{:02x}", result->a0 & 0xff) : stop_reply());
    return result;
  }

  std::string answer(std::string_view packet) {
    try {
      return packet.empty() ? "" : answer(packet[0], packet.substr(1));
    } catch (const std::logic_error&) {
      return "E01";
    }
  }

  std::string answer(char kind, std::string_view rest) {
    switch (kind) {
      case '?': return stop_reply();
      case 'H':
      case 'T': return "OK";
      case 'q': return query(rest);
      case 'g': return read(registers_[0].address, (gdb_pc + 1) * sizeof(uint64_t));
      case 'p': {
        const GdbRegister& reg = registers_.at(take_number(rest));
        return read(reg.address, reg.bytes);
      }
      case 'P': {
        const GdbRegister& reg = registers_.at(take_number(rest));
        return reg.writable ? write(reg.address, from_hex(rest, reg.bytes)) : "E01";
      }
      case 'm': {
        const uint64_t address = take_number(rest);
        return read(address, std::min<uint64_t>({take_number(rest), room_at(address),
                                                 GdbLink::longest_packet / 2}));
      }
      case 'M': {
        const uint64_t address = take_number(rest), bytes = take_number(rest);
        return write(address, from_hex(rest, bytes));
      }
      default: return "";
    }
  }

  std::string query(std::string_view rest) {
    if (rest.starts_with("Supported")) {
      return fmt::format("PacketSize={:x};qXfer:features:read+;qXfer:exec-file:read+",
                         GdbLink::longest_packet);
    }
    if (rest.starts_with("Attached")) return "0";
    const bool wants_features = rest.starts_with("Xfer:features:read:target.xml:");
    if (!wants_features && !rest.starts_with("Xfer:exec-file:read:")) return "";
    const std::string whole = wants_features ? target_description(registers_) : executable_;
    rest.remove_prefix(rest.rfind(':') + 1);
    const uint64_t offset = take_number(rest);
    const std::string part = whole.substr(offset, take_number(rest));
    return (offset + part.size() < whole.size() ? 'm' : 'l') + part;
  }

  [[nodiscard]] uint64_t room_at(uint64_t address) const {
    return address >= memory_base && address < memory_end_ ? memory_end_ - address : 0;
  }

  std::string read(uint64_t address, uint64_t bytes) {
    if (bytes == 0) return "E01";
    Bytes data(bytes);
    launch_.read(address, data);
    return to_hex(data);
  }

  std::string write(uint64_t address, const Bytes& data) {
    if (data.size() > room_at(address)) return "E01";
    if (!data.empty()) launch_.write(address, data);
    return "OK";
  }

  template <typename T>
  T load(uint64_t address) {
    T value{};
    launch_.read(address, std::as_writable_bytes(std::span(&value, 1)));
    return value;
  }

  void store_half(uint64_t address, uint16_t value) {
    launch_.write(address, std::as_bytes(std::span(&value, 1)));
  }

  [[nodiscard]] std::string stop_reply() const { return fmt::format("S{:02x}", +signal_); }
  [[nodiscard]] bool is_fatal() const { return signal_ != Trap && signal_ != Int; }

  void tell_user(const std::string& message) {
    const std::string line = "weft: " + message + '\n';
    link_.send('O' + to_hex(std::as_bytes(std::span(line))));
  }

  std::optional<Result> resume() {
    Limits limits = limits_;
    limits.observer = [this](const Progress& progress) {
      limits_.observer(progress);
      if (!link_.wants_halt()) return;
      if (!link_.connected()) throw Error("gdb has gone");
      launch_.halt();
    };
    signal_ = Trap;
    try {
      return launch_.wait(limits);
    } catch (const Halt& halt) {
      halt_ = halt;
      signal_ = signal_of(halt.cause);
      return std::nullopt;
    }
  }

  // Runs to a breakpoint at each place where the next instruction can go.
  std::optional<Result> step() {
    constexpr uint16_t compressed_ebreak = 0x9002;
    const auto pc = load<uint64_t>(registers_[gdb_pc].address);
    if (room_at(pc) < sizeof(uint32_t)) return resume();
    const isa::Decoded insn = isa::decode(load<uint32_t>(pc));
    uint64_t target = pc + insn.length;
    if (insn.op == isa::Op::Jalr) {
      target = (load<uint64_t>(registers_[insn.rs1].address) + insn.imm) & ~uint64_t{1};
    } else if (insn.row != nullptr && std::ranges::any_of(insn.row->operands(), [](auto* operand) {
                 return operand->kind == isa::Kind::Target;
               })) {
      target = pc + insn.imm;
    }
    std::map<uint64_t, uint16_t> replaced;
    for (const uint64_t next : {pc + insn.length, target}) {
      // At a jump to itself, the breakpoint is all that runs.
      const bool hides_branch = next == pc && insn.op != isa::Op::Jal;
      if (room_at(next) >= 2 && !hides_branch) replaced.emplace(next, load<uint16_t>(next));
    }
    for (const auto& [address, half] : replaced) store_half(address, compressed_ebreak);
    std::optional<Result> result = resume();
    if (result) return result;
    for (const auto& [address, half] : replaced) store_half(address, half);
    return std::nullopt;
  }

  Result detach() {
    link_.send("OK");
    link_.hang_up();
    try {
      return launch_.wait(limits_);
    } catch (const Halt& halt) {
      throw Fault(halt);
    }
  }

  GdbLink link_;
  Launch& launch_;
  const Limits& limits_;
  uint64_t memory_end_;
  std::vector<GdbRegister> registers_;
  TemporaryFolder folder_;
  std::string executable_ = folder_.path() / "program.elf";
  std::optional<Fault> halt_;
  GdbSignal signal_ = Trap;
};

}  // namespace

Result serve_gdb(uint16_t port, const Device& device, Launch& launch, const Limits& limits) {
  return GdbServer(port, device, launch, limits).serve();
}

}  // namespace weft::debug
