#include "session.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "wait_report.h"
#include "weft/activity.h"

namespace weft {
namespace {

using namespace std::chrono_literals;

// How often a long wait returns to the host.
constexpr auto time_slice = 100ms;

// Far more than the monitor needs to clear the longest vector registers.
constexpr uint64_t boot_cycles = 1'000'000;

}  // namespace

Session::Session(std::string_view target, const DeviceOptions& options)
    : files_(options), port_(target, options), shared_(config(), options.debuggable) {
  for (unsigned index = 0; index < config().tiles(); ++index) {
    tiles_.emplace_back(port_.of_mesh(index), files_.for_tile(index), shared_);
  }
}

TileSession& Session::tile(unsigned index) {
  if (index >= tiles_.size()) {
    throw Error(fmt::format("there is no tile {}: the last is {}", index, tiles_.size() - 1));
  }
  return tiles_[index];
}

TilePort& Session::idle_tile(unsigned index) {
  if (activity_ != Activity::None) throw Error("a launch is in progress: wait for it first");
  return tile(index).tile();
}

TilePort& Session::halted_tile(uint64_t address, uint64_t bytes) {
  if (!tiles_.front().halted()) throw Error("the launch is not halted");
  if (bytes > config().memory || address - memory_base > config().memory - bytes) {
    throw Error(fmt::format("{} bytes at {:#x} are not all in memory", bytes, address));
  }
  return port_;
}

const Program& Session::program() const {
  if (!shared_.program) throw Error("no program is loaded");
  return *shared_.program;
}

const Program& Session::idle_program() {
  idle_tile();
  return program();
}

void Session::record(const Recording& recording, Receiver receiver) {
  tile(recording.tile);
  recording_ = recording;
  receiver_ = std::move(receiver);
}

void Session::start_recording() {
  fault_.reset();
  port_.record(after_constructors_ ? Recording() : recording_,
               [this](Channel channel, std::span<const std::byte> data) {
                 if (channel == Channel::Fault && data.size() >= sizeof(Sample)) {
                   if (!fault_) std::memcpy(&fault_.emplace(), data.data(), sizeof(Sample));
                 } else if (receiver_) {
                   receiver_(channel, data);
                 }
               });
}

// What a node has under way still writes to memory, so that must end too.
void Session::reset_tiles() {
  for (TileSession& tile : tiles_) tile.reset();
  while (config().has_node() && !run(boot_cycles, time_slice).stuck) {
  }
}

void Session::load(Program program) {
  idle_tile();
  copy_in(program);
  shared_.program = std::move(program);
}

void Session::copy_in(const Program& program) {
  reset_tiles();
  for (TileSession& tile : tiles_) tile.load(program);
  shared_.outside.forget_program();
  program_is_fresh_ = true;
}

uint64_t Session::allocate(uint64_t count, uint64_t element_bytes, Where where) {
  idle_tile();
  if (where == Where::Outside) {
    if (config().outside == 0) throw Error("there is no outside memory: set outside=SIZE");
    return shared_.outside.allocate(count, element_bytes);
  }
  uint64_t floor = 0;
  for (TileSession& tile : tiles_) floor = std::max(floor, tile.memory().buffers_floor());
  return shared_.buffers.allocate(count, element_bytes, floor);
}

void Session::release(uint64_t address) {
  is_outside(address) ? shared_.outside.release(address) : shared_.buffers.release(address);
}

void Session::start_function(std::string_view name, std::span<const Argument> arguments) {
  const Program& program = idle_program();
  for (const Argument& argument : arguments) {
    if (argument.memory && argument.memory->session() != this) {
      throw Error(fmt::format("an argument of '{}' is a buffer of another device", name));
    }
  }
  const auto run_over = [](TileSession& tile) {
    return tile.memory().find_overrun() == Overrun::LowerGuard;
  };
  if (ended_early_ && !program_is_fresh_ && std::ranges::any_of(tiles_, run_over)) {
    copy_in(program);
  }
  const uint64_t stack_top = shared_.buffers.lowest();
  CallFrame frame = CallFrame::for_function(program.function(name), stack_top, arguments);
  if (program_is_fresh_ && program.find("__init_array_start") != program.find("__init_array_end")) {
    after_constructors_ = std::exchange(
        frame, CallFrame::for_function(program.function("__libc_init_array"), stack_top, {}));
  }
  start(frame, Activity::Function);
}

void Session::start_main(const std::vector<std::string>& arguments) {
  const Program& program = idle_program();
  if (!program_is_fresh_) copy_in(program);
  std::vector<std::string> argv{program.name()};
  argv.insert(argv.end(), arguments.begin(), arguments.end());
  start(CallFrame::for_process(program.entry(), shared_.buffers.lowest(), argv), Activity::Main);
}

// Each launch resets the cores and renews the monitors, so nothing that went wrong before can last.
void Session::start(const CallFrame& frame, Activity activity) {
  const uint64_t bytes = shared_.buffers.lowest() - frame.registers.x[Sp];
  const uint64_t room = tiles_.front().memory().stack_reserve() / 2;
  if (bytes > room) {
    throw Error(
        fmt::format("the arguments take {} bytes, and the stack has room for {}", bytes, room));
  }
  reset_tiles();
  for (TileSession& tile : tiles_) tile.boot(frame);
  await_monitors();
  start_recording();
  const bool interrupted = !after_constructors_ && std::exchange(interrupt_waits_, false);
  for (TileSession& tile : tiles_) tile.begin(interrupted);
  program_is_fresh_ = ended_early_ = false;
  activity_ = activity;
}

void Session::await_monitors() {
  std::optional<uint64_t> first;
  Look look;
  while (!look.stuck) {
    if (look.cycles - first.value_or(0) >= boot_cycles) {
      throw Error(fmt::format("the monitor did not start: it is at pc {:#x}", look.pc));
    }
    look = run(boot_cycles, time_slice);
    if (!first) first = look.cycles;
    for (const auto& [index, state] : look.stopped) {
      tiles_[index].booted(state);
      park(index, look);
    }
  }
  first_cycle_ = look.cycles;
  cycles_ = 0;
}

void Session::halt() {
  if (!shared_.saved_vectors) throw Error("only a debuggable launch can halt");
  tiles_.front().want_halt();
  if (tiles_.front().halts_by_interrupt()) interrupt();
}

Result Session::wait(const Limits& limits) {
  const auto began = std::chrono::steady_clock::now();
  Look look;
  const auto observe = [&] {
    if (limits.observer) limits.observer({cycles_, look.pc, !look.stopped.empty()});
  };
  for (TileSession& tile : tiles_) {
    tile.system_calls().on_signal = observe;
    if (tile.halted()) tile.resume();
  }
  for (;;) {
    if (cycles_ > limits.cycles) {
      throw Timeout(fmt::format("the limit of {} cycles is reached, {}", limits.cycles, where()));
    }
    if (std::optional<Result> result = attend(look)) return *std::move(result);
    const auto time_left = limits.time - (std::chrono::steady_clock::now() - began);
    if (time_left <= 0s) {
      throw Timeout(
          fmt::format("the deadline of {:g} s has passed, {}", limits.time.count(), where()));
    }
    const auto slice = std::min<std::chrono::duration<double>>(time_left, time_slice);
    look = run_and_explain(std::max<uint64_t>(limits.cycles - cycles_, 1),
                           std::chrono::duration_cast<std::chrono::microseconds>(slice));
    cycles_ = look.cycles - first_cycle_;
    observe();
  }
}

Session::Look Session::run(uint64_t max_cycles, std::chrono::microseconds slice) {
  port_.advance(max_cycles, slice);
  if (!config().has_node()) {
    const TilePort::State state = port_.state();
    Look look{state.cycles, state.pc};
    if (state.attention) look.stopped.emplace_back(0, state);
    return look;
  }
  const auto overview = port_.load<Overview>(overview_address);
  Look look{overview.cycles, overview.pc};
  for (unsigned index = 0; index < tiles_.size(); ++index) {
    if (overview.attention[index]) look.stopped.emplace_back(index, tiles_[index].tile().state());
  }
  look.stuck = overview.stuck != 0 && look.stopped.empty();
  return look;
}

// Code that has been overwritten shows as a deadlock or a mismatch, so the guards or a double error
// may explain it.
Session::Look Session::run_and_explain(uint64_t max_cycles, std::chrono::microseconds slice) {
  try {
    return run(max_cycles, slice);
  } catch (const Fault&) {
    throw;
  } catch (const Error& error) {
    if (!port_.connected()) throw;
    for (TileSession& tile : tiles_) tile.tile().check_memory();
    // A simulator sends its sample of the fault in the next cycle, which this gives it.
    for (TileSession& tile : tiles_) tile.reset();
    port_.flush();
    std::string message = error.what();
    if (fault_ && message.starts_with("deadlock")) {
      message += '\n' + describe_waits(*fault_, program());
    }
    for (TileSession& tile : tiles_) {
      if (const Overrun overrun = tile.memory().find_overrun(); overrun != Overrun::None) {
        message += fmt::format("\nnote: {}{}", tile.tile().label(), describe(overrun));
      }
    }
    if (fault_) throw Malfunction(message, fault_->cycle);
    throw Error(message);
  }
}

// Leaves a tile stopped. A mesh says in a later look whether that was the last to run.
void Session::park(unsigned tile, Look& look) {
  if (config().has_node()) return port_.store(parking_address(tile), true);
  look.stuck = true;
}

// The reset between the constructors and the function would lose it.
void Session::interrupt() {
  interrupt_waits_ = after_constructors_.has_value();
  for (TileSession& tile : tiles_) {
    if (!interrupt_waits_ && !tile.end()) tile.tile().set(Register::Interrupt, 1);
  }
  port_.flush();
}

// Serves the stopped cores. Returns the result if the launch has ended.
std::optional<Result> Session::attend(Look& look) {
  for (const auto& [index, state] : look.stopped) {
    TileSession& tile = tiles_[index];
    if (tile.attend(state)) continue;
    if (tile.end() && !tile.end()->returned && activity_ == Activity::Function) {
      throw Error(fmt::format("{}the function did not return: it exited with code {}",
                              tile.tile().label(), tile.end()->result.a0));
    }
    park(index, look);
  }
  if (!look.stuck) return std::nullopt;
  for (TileSession& tile : tiles_) tile.tile().check_memory();
  if (std::ranges::all_of(tiles_, [](const TileSession& tile) { return tile.end().has_value(); })) {
    return finish();
  }
  throw Asleep(describe_deadlock());
}

std::optional<Result> Session::finish() {
  if (after_constructors_) {
    start(*std::exchange(after_constructors_, std::nullopt), Activity::Function);
    if (tiles_.front().halted()) tiles_.front().resume();
    return std::nullopt;
  }
  const auto failed = std::ranges::find_if(tiles_, [&](const TileSession& tile) {
    return activity_ == Activity::Main && tile.end()->result.a0 != 0;
  });
  Result result = (failed != tiles_.end() ? *failed : tiles_.front()).end()->result;
  result.counters = counters();
  files_.finish_lines();
  activity_ = Activity::None;
  return result;
}

std::string Session::describe_deadlock() {
  if (!config().has_node() || (tiles_.size() == 1 && port_.get(Register::WaitsFor) == 0)) {
    return fmt::format(
        "deadlock: the program sleeps in wfi and nothing can wake it, {}\n"
        "note: to sleep for a time, set mtimecmp and enable the timer interrupt in mie",
        where());
  }
  std::string text = "deadlock: no tile can go on";
  for (unsigned index = 0; index < tiles_.size(); ++index) {
    TileSession& tile = tiles_[index];
    text += fmt::format("\n  tile {} ", index);
    if (const auto& end = tile.end()) {
      text += activity_ == Activity::Function
                  ? "has returned"
                  : fmt::format("has exited with code {}", end->result.a0);
    } else if (const uint64_t waits_for = tile.tile().get(Register::WaitsFor)) {
      text += fmt::format("waits for {}, {}", describe_wait(waits_for, config(), program()),
                          tile.where());
    } else {
      text += "sleeps in wfi, " + tile.where();
    }
  }
  return text;
}

void Session::abandon() noexcept {
  activity_ = Activity::None;
  ended_early_ = true;
  after_constructors_.reset();
  interrupt_waits_ = false;
  files_.finish_lines();
  try {
    reset_tiles();
    port_.flush();
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the next request reports a lost device
  }
}

Counters Session::counters() {
  Counters all;
  for (TileSession& tile : tiles_) {
    for (const auto& [name, count] : tile.counters()) {
      all[name] = name == "cycles" ? std::max(all[name], count) : all[name] + count;
    }
  }
  return all;
}

std::string Session::where() {
  const auto running =
      std::ranges::find_if(tiles_, [](const TileSession& tile) { return !tile.end(); });
  if (tiles_.size() == 1 || running == tiles_.end()) return tiles_.front().where();
  return fmt::format("with tile {} {}", running - tiles_.begin(), running->where());
}

}  // namespace weft
