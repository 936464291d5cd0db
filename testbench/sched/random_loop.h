// Random loops, with arguments on which they may be run.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "toolchain/random/dice.h"

namespace weft::test {

// A function whose loop walks the arrays at a0, a1 and a2, and counts in a3 up to or down to a4.
// Afterwards it stores some registers at gp, and leaves the others for the scheduler to take.
class RandomLoop {
 public:
  static constexpr uint64_t data = 0x8000'4000, spacing = 0xc000, data_bytes = 3 * spacing;

  explicit RandomLoop(uint64_t seed);

  [[nodiscard]] const std::string& source() const { return source_; }

  // The x registers for about this many iterations. The arrays overlap unless they are `apart`.
  std::array<uint64_t, 32> arguments(int64_t iterations, bool apart);

 private:
  enum class Counting : uint8_t { Register, Pointer, Constant, Zero, Flag, Strips };

  std::string any(std::initializer_list<const char*> choices) { return dice_.pick(choices); }

  // Replaces each capital letter after a % by a random operand.
  std::string fill(std::string_view pattern);
  std::string scalar_statement();
  std::string vector_statement();
  std::string increment(int pointer);
  std::string count();
  std::string test(bool goes_on, const std::string& label);
  std::string epilogue();

  random::Dice dice_;
  Counting counting_;
  bool vectors_, word_, is_unsigned_;
  int64_t step_, constant_;
  int group_, element_;  // registers, and bytes
  std::array<int64_t, 3> strides_{};
  std::string source_;
};

}  // namespace weft::test
