// Places buffers in a range of addresses, from the top down.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string_view>

namespace weft {

class Allocator {
 public:
  static constexpr uint64_t align_up(uint64_t value) { return (value + 63) & ~uint64_t{63}; }

  // `name` is what messages call the memory.
  Allocator(std::string_view name, uint64_t top) : name_(name), top_(top) {}

  // As high as it fits, and not below `floor`. Throws Error if there is no room.
  uint64_t allocate(uint64_t count, uint64_t element_bytes, uint64_t floor);
  void release(uint64_t address);

  [[nodiscard]] uint64_t lowest() const { return ceiling(buffers_.end()); }

 private:
  using Buffers = std::map<uint64_t, uint64_t, std::greater<>>;  // address to size, highest first
  using Place = Buffers::const_iterator;

  // Where the free range above a buffer ends.
  [[nodiscard]] uint64_t ceiling(Place buffer) const;
  [[nodiscard]] uint64_t gap_above(Place buffer) const;
  void add_gap(Place buffer);
  void remove_gap(Place buffer);
  uint64_t insert_above(Place buffer, uint64_t size);

  std::string_view name_;
  uint64_t top_;
  Buffers buffers_;
  // By size: the buffers that have such a gap above them. There are few sizes, even of many gaps.
  std::map<uint64_t, std::set<uint64_t>> gaps_;
};

}  // namespace weft
