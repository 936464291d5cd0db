// Random choices, and random values that favour the edges.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <random>
#include <utility>

namespace weft::random {

// The standard fixes the engine's output but not a distribution's, so this uses none.
class Dice {
 public:
  explicit Dice(uint64_t seed) : engine_(seed) {}

  uint64_t bits() { return engine_(); }
  int64_t below(uint64_t count) { return static_cast<int64_t>(bits() % count); }
  int64_t between(int64_t least, int64_t most) { return least + below(most - least + 1); }
  bool percent(int chance) { return below(100) < chance; }

  template <class Range>
  const auto& pick(const Range& range) {
    return std::data(range)[below(std::size(range))];
  }
  int64_t one_of(std::initializer_list<int64_t> values) { return pick(values); }

  template <class Range>
  void shuffle(Range& range) {
    for (size_t i = std::size(range); i > 1; --i) std::swap(range[i - 1], range[below(i)]);
  }

  uint64_t integer(int width);
  uint64_t floating(int width);  // the bits of an FP32 or FP64

 private:
  std::mt19937_64 engine_;
};

}  // namespace weft::random
