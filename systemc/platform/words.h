// Cuts a range of bytes into the aligned 64-bit words that hold it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

namespace weft {

inline constexpr size_t word_bytes = sizeof(uint64_t);

// One word's share of the range.
struct WordPart {
  uint64_t address;  // of the word
  size_t in_word;
  size_t in_range;
  size_t length;

  [[nodiscard]] uint8_t strobe() const { return ((1U << length) - 1) << in_word; }

  void extract(uint64_t word, std::span<std::byte> range) const {
    std::memcpy(&range[in_range], reinterpret_cast<std::byte*>(&word) + in_word, length);
  }

  [[nodiscard]] uint64_t merge(uint64_t word, std::span<const std::byte> range) const {
    std::memcpy(reinterpret_cast<std::byte*>(&word) + in_word, &range[in_range], length);
    return word;
  }
};

class Words {
 public:
  Words(uint64_t address, size_t length) : begin_(address), end_(address + length) {}

  [[nodiscard]] size_t size() const {
    return begin_ == end_ ? 0 : (end_ - 1) / word_bytes - begin_ / word_bytes + 1;
  }

  WordPart operator[](size_t index) const {
    const uint64_t word = (begin_ / word_bytes + index) * word_bytes;
    const uint64_t first = std::max(word, begin_);
    return {word, first - word, first - begin_, std::min(word + word_bytes, end_) - first};
  }

 private:
  uint64_t begin_;
  uint64_t end_;
};

}  // namespace weft
