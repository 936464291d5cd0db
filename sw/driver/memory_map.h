// Who has which part of the device's memory. From the base up:
//
//   program | heap -> | guard | free | <- stack | buffers | guard | monitor
//
// The hardware protects none of them, so each guard holds a pattern that shows an overrun.
// A bare program may use all memory as it likes, so its guards mean nothing.
#pragma once

#include <cstdint>
#include <string>

#include "allocator.h"
#include "tile_port.h"
#include "weft/config.h"
#include "weft/program.h"

namespace weft {

// Which guard is damaged. If the lower one is, so perhaps is the program below it.
enum class Overrun { None, LowerGuard, UpperGuard };

// What a damaged guard means.
std::string describe(Overrun overrun);

class MemoryMap {
 public:
  MemoryMap(TilePort& tile, const Allocator& buffers)
      : tile_(tile), buffers_(buffers), bytes_(tile.config().memory) {}

  static uint64_t buffers_top(const Config& config);
  [[nodiscard]] uint64_t buffers_floor() const { return heap_end_ + stack_reserve(); }

  [[nodiscard]] uint64_t monitor() const;
  [[nodiscard]] uint64_t stack_top() const { return buffers_.lowest(); }
  [[nodiscard]] uint64_t heap_end() const { return heap_end_; }

  // Whether a system call may touch this range.
  [[nodiscard]] bool holds(uint64_t address, uint64_t length) const;

  // Copies the program in and empties the heap. Throws Error if it does not fit.
  void load(const Program& program);

  // Moves the heap's end if that leaves room for the stack below `sp`.
  void move_heap_end(uint64_t end, uint64_t sp);

  void set_guards();
  Overrun find_overrun();

  // Whether the heap was last asked to grow, and could not.
  [[nodiscard]] bool heap_is_full() const { return heap_is_full_; }

  // The room that the program, the heap and the buffers must leave for the stack.
  [[nodiscard]] uint64_t stack_reserve() const { return bytes_ / 16; }

 private:
  TilePort& tile_;
  const Allocator& buffers_;
  uint64_t bytes_;
  bool bare_ = false;
  bool heap_is_full_ = false;
  uint64_t heap_start_ = memory_base;
  uint64_t heap_end_ = memory_base;
};

}  // namespace weft
