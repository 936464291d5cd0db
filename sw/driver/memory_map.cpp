#include "memory_map.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "sw/monitor/mailbox.h"
#include "weft/errors.h"
#include "weft/overview.h"

namespace weft {
namespace {

using Guard = std::array<uint8_t, guard_bytes>;
constexpr Guard guard = [] {
  Guard pattern{};
  pattern.fill(0xa5);
  return pattern;
}();

}  // namespace

std::string describe(Overrun overrun) {
  return overrun == Overrun::LowerGuard
             ? "the stack overflowed, or a write ran past the end of the heap or the last variable"
             : "a write ran past the end of a buffer or of the stack";
}

uint64_t MemoryMap::monitor() const { return memory_base + bytes_ - MONITOR_BYTES; }

uint64_t MemoryMap::buffers_top(const Config& config) {
  return memory_base + config.memory - MONITOR_BYTES - sizeof guard;
}

bool MemoryMap::holds(uint64_t address, uint64_t length) const {
  if (weft_is_far(address)) return length <= memory_from(tile_.config(), address);
  const uint64_t top = bare_ ? memory_base + bytes_ : buffers_top(tile_.config());
  return length == 0 || (address >= memory_base && address < top && length <= top - address);
}

void MemoryMap::load(const Program& program) {
  const uint64_t room = std::max(stack_top() - stack_reserve(), memory_base) - memory_base;
  const uint64_t needed = Allocator::align_up(program.end()) - memory_base;
  if (needed > room) {
    throw Error(fmt::format(
        "{}: the program is too big: it needs {} bytes, and a memory of {} has room for {}; "
        "raise the configuration's memory (--set memory=SIZE)",
        program.name(), needed, bytes_, room));
  }
  for (const Program::Segment& segment : program.segments()) {
    std::vector<std::byte> image(segment.size);
    std::ranges::copy(segment.data, image.begin());
    tile_.write(segment.address, image);
  }
  heap_start_ = heap_end_ = Allocator::align_up(program.end());
  bare_ = program.tohost().has_value();
}

void MemoryMap::move_heap_end(uint64_t end, uint64_t sp) {
  const uint64_t stack = sp > heap_end_ ? std::min(sp, stack_top()) : stack_top();
  heap_is_full_ = end > heap_end_ && end > stack - stack_reserve();
  if (end < heap_start_ || heap_is_full_) return;
  heap_end_ = end;
  tile_.store(heap_end_, guard);
}

void MemoryMap::set_guards() {
  heap_is_full_ = false;
  tile_.store(heap_end_, guard);
  tile_.store(buffers_top(tile_.config()), guard);
}

Overrun MemoryMap::find_overrun() {
  if (bare_) return Overrun::None;
  Guard lower{};
  tile_.request_value(heap_end_, lower);
  const auto upper = tile_.load<Guard>(buffers_top(tile_.config()));
  if (lower != guard) return Overrun::LowerGuard;
  return upper != guard ? Overrun::UpperGuard : Overrun::None;
}

}  // namespace weft
