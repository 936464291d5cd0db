#include "systemc/check/vector_work.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <map>
#include <ranges>

namespace weft::check {
namespace {

// Calls visit(place, value) for each byte written, in order.
template <class Visit>
void for_each_byte(const std::vector<VectorWork::Word>& words, Visit visit) {
  for (const VectorWork::Word& word : words) {
    for (unsigned i = 0; i < 8; ++i) {
      if (word.strobe >> i & 1) visit(word.place + i, static_cast<uint8_t>(word.data >> 8 * i));
    }
  }
}

// The little-endian number in `count` bytes, with ?? for each that byte_at(i) gives as negative.
template <class ByteAt>
std::string hex(unsigned count, ByteAt byte_at) {
  std::string text = "0x";
  for (unsigned i = count; i-- > 0;) {
    const int byte = byte_at(i);
    text += byte < 0 ? "??" : fmt::format("{:02x}", byte);
  }
  return text;
}

}  // namespace

void VectorWork::expect(const iss::Step& step, const Origin& step_origin,
                        std::span<uint8_t> registers, std::span<const uint8_t> updated) {
  retired = true;
  origin = step_origin;
  destination = step.destination;
  expected_stores = step.stores;
  const size_t register_bytes = registers.size() / 32;
  const size_t first = destination.first * register_bytes;
  const size_t size = destination.registers * register_bytes;
  before.assign(registers.begin() + first, registers.begin() + first + size);
  after.assign(updated.begin() + first, updated.begin() + first + size);
  std::ranges::copy(after, registers.begin() + first);
}

void VectorWork::compare(unsigned register_bytes) const {
  compare_registers(register_bytes);
  compare_stores();
  if (overtaken) origin.fail("the RTL wrote its destination after a younger instruction had");
}

void VectorWork::compare_registers(unsigned register_bytes) const {
  std::vector<uint8_t> actual = before, written(before.size());
  for_each_byte(writes, [&](uint64_t offset, uint8_t value) {
    const uint64_t at = offset - uint64_t{destination.first} * register_bytes;
    if (at >= actual.size()) {
      origin.fail(fmt::format("the RTL wrote {:#04x} to byte {} of v{}, outside the destination",
                              value, offset % register_bytes, offset / register_bytes));
    }
    actual[at] = value;
    written[at] = 1;
  });
  if (actual == after) return;

  const size_t at = std::ranges::mismatch(actual, after).in1 - actual.begin();
  const size_t bit = 8 * at + std::countr_zero<uint8_t>(actual[at] ^ after[at]);
  const size_t field_registers = destination.registers / destination.fields;
  const size_t field_bits = 8 * field_registers * register_bytes;
  const unsigned bits = destination.element_bits;
  const auto value = [&](const std::vector<uint8_t>& bytes) {
    if (bits == 1) return std::to_string(bytes[at] >> bit % 8 & 1);
    return hex(bits / 8, [&](unsigned i) { return bytes[at - at % (bits / 8) + i]; });
  };
  origin.fail(fmt::format(
      "element {} of v{}: the RTL {} {}, the model {} {}", bit % field_bits / bits,
      destination.first + bit / field_bits * field_registers, written[at] ? "wrote" : "left",
      value(actual), value(before) == value(after) ? "left" : "wrote", value(after)));
}

void VectorWork::compare_stores() const {
  std::map<uint64_t, int> actual;
  for_each_byte(stores, [&](uint64_t address, uint8_t value) { actual[address] = value; });

  // Backwards, because of several stores to an address only the last counts. They are aligned and
  // of one size, so they overlap wholly or not at all.
  constexpr int checked = 256;
  std::string difference;
  for (const iss::Step::Store& store : std::views::reverse(expected_stores)) {
    const auto stored = [&](unsigned i) {
      return actual.try_emplace(store.address + i, -1).first->second;
    };
    const auto due = [&](unsigned i) { return static_cast<int>(store.value >> 8 * i & 0xff); };
    if (stored(0) == checked) continue;
    const auto bytes = std::views::iota(0U, store.bytes);
    if (!std::ranges::equal(bytes, bytes, {}, stored, due)) {
      const bool none = std::ranges::all_of(bytes, [&](unsigned i) { return stored(i) < 0; });
      difference = fmt::format("element {} at {:#x}: the RTL stored {}, the model {}",
                               store.element, store.address,
                               none ? "nothing" : hex(store.bytes, stored), hex(store.bytes, due));
    }
    for (const unsigned i : bytes) actual[store.address + i] = checked;
  }
  if (!difference.empty()) origin.fail(difference);
  for (const auto& [address, value] : actual) {
    if (value == checked) continue;
    origin.fail(fmt::format("the RTL stored {:#04x} at {:#x}, the model nothing", value, address));
  }
}

}  // namespace weft::check
