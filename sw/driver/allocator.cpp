#include "allocator.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "weft/errors.h"

namespace weft {

uint64_t Allocator::ceiling(Place buffer) const {
  return buffer == buffers_.begin() ? top_ : std::prev(buffer)->first;
}

// Below the last buffer there is no gap, but the room down to the floor.
uint64_t Allocator::gap_above(Place buffer) const {
  return buffer == buffers_.end() ? 0 : ceiling(buffer) - (buffer->first + buffer->second);
}

void Allocator::add_gap(Place buffer) {
  if (const uint64_t size = gap_above(buffer); size != 0) gaps_[size].insert(buffer->first);
}

void Allocator::remove_gap(Place buffer) {
  const auto alike = gaps_.find(gap_above(buffer));
  if (alike == gaps_.end()) return;
  alike->second.erase(buffer->first);
  if (alike->second.empty()) gaps_.erase(alike);
}

uint64_t Allocator::insert_above(Place buffer, uint64_t size) {
  const uint64_t address = ceiling(buffer) - size;
  remove_gap(buffer);
  buffers_.emplace_hint(buffer, address, size);
  add_gap(buffer);
  return address;
}

void Allocator::release(uint64_t address) {
  const auto buffer = buffers_.find(address);
  remove_gap(buffer);
  remove_gap(std::next(buffer));
  add_gap(buffers_.erase(buffer));
}

uint64_t Allocator::allocate(uint64_t count, uint64_t element_bytes, uint64_t floor) {
  const uint64_t size = count > UINT32_MAX / element_bytes
                            ? UINT64_MAX  // too much, with no overflow
                            : align_up(std::max<uint64_t>(count * element_bytes, 1));
  std::optional<uint64_t> highest;
  for (auto gaps = gaps_.lower_bound(size); gaps != gaps_.end(); ++gaps) {
    highest = std::max(highest.value_or(0), *gaps->second.rbegin());
  }
  if (highest) return insert_above(buffers_.find(*highest), size);
  const uint64_t room = lowest() - std::min(lowest(), align_up(floor));
  if (room >= size) return insert_above(buffers_.end(), size);
  const uint64_t largest = gaps_.empty() ? 0 : gaps_.rbegin()->first;
  throw Error(fmt::format(
      "out of {} memory: no room for {} elements of {} bytes; the largest free range has {}", name_,
      count, element_bytes, std::max(largest, room)));
}

}  // namespace weft
