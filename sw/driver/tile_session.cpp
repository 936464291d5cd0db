#include "tile_session.h"

#include <fmt/format.h>

#include <algorithm>

#include "sw/runtime/linux.h"
#include "trap_report.h"
#include "weft/isa.h"

namespace weft {
namespace {

constexpr auto monitor_image = std::to_array<uint8_t>({
#include "monitor.inc"
});
constexpr auto debugger_image = std::to_array<uint8_t>({
#include "monitor_debugger.inc"
});
constexpr auto node_image = std::to_array<uint8_t>({
#include "monitor_node.inc"
});
constexpr auto far_vector_image = std::to_array<uint8_t>({
#include "far_vector.inc"
});
static_assert(std::max({sizeof monitor_image, sizeof debugger_image, sizeof node_image}) <=
              MONITOR_MAILBOX);
static_assert(sizeof far_vector_image <= FAR_VECTOR_STACK);

constexpr uint64_t software_interrupt = uint64_t{1} << 63 | SoftwareInterrupt;
constexpr uint64_t mstatus_mpie = 1 << 7;

}  // namespace

TileSession::Shared::Shared(const Config& config, bool debuggable)
    : buffers("device", MemoryMap::buffers_top(config)), outside(config) {
  const uint64_t vectors = 32 * config.vlen / 8, floor = memory_base + config.memory / 16;
  if (debuggable) saved_vectors = buffers.allocate(vectors, 1, floor);
  if (config.has_node()) far_vector = buffers.allocate(FAR_VECTOR_REGISTERS + vectors, 1, floor);
}

void TileSession::load(const Program& program) {
  memory_.load(program);
  tile_.flush();
  files_.reset();
}

void TileSession::write_monitor() {
  if (shared_.saved_vectors) {
    tile_.store(memory_.monitor(), debugger_image);
    tile_.store(mailbox() + MAILBOX_VECTORS, *shared_.saved_vectors);
  } else if (shared_.far_vector) {
    tile_.store(memory_.monitor(), node_image);
    tile_.store(*shared_.far_vector, far_vector_image);
    tile_.store(mailbox() + MAILBOX_FAR_VECTOR, *shared_.far_vector);
  } else {
    tile_.store(memory_.monitor(), monitor_image);
  }
}

void TileSession::boot(CallFrame frame) {
  auto& x = frame.registers.x;
  x[Ra] = memory_.monitor() + MONITOR_RETURN;
  x[Gp] = program().find("__global_pointer$").value_or(0);
  x[Tp] = program().find("__tls_base").value_or(0);

  write_monitor();
  tile_.store(mailbox(), frame.registers);
  tile_.write(x[Sp], std::as_bytes(std::span(frame.stack)));
  memory_.set_guards();
  tile_.set(Register::Watch, program().tohost().value_or(0));
  tile_.set(Register::BootPc, memory_.monitor());
  tile_.set(Register::Run, 1);
  end_.reset();
}

void TileSession::booted(const TilePort::State& state) {
  monitor_sleep_pc_ = state.pc;
  boot_counts_ = tile_.counters();
}

void TileSession::begin(bool interrupted) {
  if (halts_by_interrupt()) {
    tile_.store(mailbox() + MAILBOX_MIE, uint64_t{1} << SoftwareInterrupt);
    tile_.store(mailbox() + MAILBOX_MSTATUS,
                tile_.load<uint64_t>(mailbox() + MAILBOX_MSTATUS) | mstatus_mpie);
  }
  // Before the wake, or a board might end the function first. The monitor keeps it pending.
  if (interrupted) tile_.set(Register::Interrupt, 1);
  halted_ = shared_.saved_vectors.has_value();
  if (!halted_) resume();
  tile_.flush();
}

void TileSession::resume() {
  halted_ = false;
  tile_.set(Register::Wake, 1);
}

void TileSession::reset() {
  halted_ = halt_wanted_ = false;
  tile_.set(Register::Run, 0);
}

// A program with a trap entry of its own would take the interrupt for itself.
bool TileSession::halts_by_interrupt() const {
  return shared_.saved_vectors && !program().tohost() && !program().find("__weft_trap_entry");
}

bool TileSession::attend(const TilePort::State& state) {
  if (program().tohost()) {
    if (const std::optional<uint64_t> code = htif_.serve(program())) {
      end_ = {false, {.a0 = *code, .counters = {}, .from_tohost = true}};
      return false;
    }
    if (state.paused) {
      resume();
      return true;
    }
  }
  return state.pc == monitor_sleep_pc_ && answer_monitor();
}

bool TileSession::answer_monitor() {
  const uint64_t address = this->mailbox();
  Mailbox mailbox{};
  // On a board each word takes 27 µs, so only a trap has all of them read.
  const auto request = [&](size_t offset, size_t words) {
    tile_.request(
        address + offset,
        std::as_writable_bytes(std::span(&mailbox, 1)).subspan(offset, words * sizeof(uint64_t)));
  };
  request(MAILBOX_X + Sp * sizeof(uint64_t), 1);
  request(MAILBOX_X + A0 * sizeof(uint64_t), A7 - A0 + 1);
  request(MAILBOX_PC, 2);  // and the cause
  const Overrun overrun = memory_.find_overrun();
  tile_.flush();
  const auto& x = mailbox.x;

  const bool returned = mailbox.pc == memory_.monitor() + MONITOR_RETURNED;
  if (!returned && mailbox.cause != MachineCall) {
    request(0, MAILBOX_F / sizeof(uint64_t));
    tile_.flush();
    answer_trap(mailbox, overrun);
    return true;
  }
  if (overrun != Overrun::None) throw Error(tile_.label() + describe(overrun));

  if (returned || x[A7] == LinuxExit || x[A7] == LinuxExitGroup) {
    end_ = {returned, returned ? Result{x[A0], x[A1], {}} : Result{x[A0] & 0xff, 0, {}}};
    return false;
  }
  tile_.store(address + MAILBOX_X + A0 * sizeof(uint64_t), system_calls_.answer(mailbox));
  tile_.store(address + MAILBOX_PC, mailbox.pc + 4);
  if (halt_wanted_) stay_halted(Fault("halted", software_interrupt, mailbox.pc + 4, 0));
  resume();
  return true;
}

void TileSession::answer_trap(const Mailbox& trap, Overrun overrun) {
  // The interrupt may come after the program has already halted for another reason.
  if (trap.cause == software_interrupt && halts_by_interrupt() && !halt_wanted_) return resume();
  const Config& config = tile_.config();
  std::optional<uint32_t> instruction;
  if (trap.pc - memory_base <= config.memory - sizeof(uint32_t)) {
    instruction = isa::trim(tile_.load<uint32_t>(trap.pc));
  }
  std::string text = tile_.label() + describe_trap(trap, instruction, program(), config, overrun);
  if (memory_.heap_is_full()) {
    text +=
        "\nnote: the heap is exhausted, so an allocation has returned null; "
        "raise the configuration's memory (--set memory=SIZE)";
  }
  const Fault fault(text, trap.cause, trap.pc, trap.value);
  if (shared_.saved_vectors) stay_halted(fault);
  throw Fault(fault);
}

void TileSession::stay_halted(const Fault& fault) {
  halted_ = true;
  halt_wanted_ = false;
  throw Halt(fault);
}

Counters TileSession::counters() {
  Counters counts = tile_.counters();
  for (auto& [name, count] : counts) count -= boot_counts_[name];
  return counts;
}

std::string TileSession::where() { return "at pc " + program().describe(tile_.get(Register::Pc)); }

}  // namespace weft
