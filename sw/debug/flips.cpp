#include "sw/debug/flips.h"

#include <fmt/format.h>

#include <algorithm>

#include "sw/formats/number.h"

namespace weft::debug {
namespace {

struct Flip {
  std::string symbol;
  uint64_t offset = 0, bit = 0, cycle = 0;
};

// Takes a number off the end of `text`, from after `mark`.
bool take_number(std::string_view& text, size_t mark, uint64_t& number) {
  std::string_view digits = text.substr(mark + 1);
  text = text.substr(0, mark == std::string_view::npos ? 0 : mark);
  const bool is_hex = digits.starts_with("0x");
  if (is_hex) digits.remove_prefix(2);
  const auto value = formats::number_in<uint64_t>(digits, is_hex ? 16 : 10);
  number = value.value_or(0);
  return value.has_value();
}

Flip read_flip(const std::string& whole) {
  constexpr size_t none = std::string_view::npos;
  std::string_view text = whole;
  Flip flip;
  bool valid = text.find('@') == none || take_number(text, text.find('@'), flip.cycle);
  valid = valid && text.find(':') != none && take_number(text, text.find(':'), flip.bit);
  valid = valid && !text.empty() && flip.bit <= UINT8_MAX;
  if (valid && (text.find('+') != none || (text[0] >= '0' && text[0] <= '9'))) {
    valid = take_number(text, text.find('+'), flip.offset);
  }
  if (!valid) {
    throw Error(fmt::format(
        "'{}' is no bit to flip: give PLACE:BIT[@CYCLE], as in table+16:3 or 0x80001000:70@5000",
        whole));
  }
  flip.symbol = text;
  return flip;
}

}  // namespace

void check_flips(const std::vector<std::string>& flips) { std::ranges::for_each(flips, read_flip); }

Result wait_and_flip(Device& device, Launch& launch, const Limits& limits,
                     const std::vector<std::string>& flips, unsigned tile) {
  std::vector<Flip> plan;
  for (const std::string& text : flips) {
    Flip& flip = plan.emplace_back(read_flip(text));
    const auto base = flip.symbol.empty() ? 0 : device.program().find_any(flip.symbol);
    if (!base)
      throw Error(fmt::format("{} has no symbol '{}'", device.program().name(), flip.symbol));
    flip.offset += *base;
  }
  std::ranges::stable_sort(plan, {}, &Flip::cycle);
  for (const Flip& flip : plan) {
    if (flip.cycle > limits.cycles) break;
    try {
      if (flip.cycle != 0) return launch.wait({limits.time, flip.cycle - 1, limits.observer});
    } catch (const Timeout&) {  // NOLINT(bugprone-empty-catch): its cycle has come
    }
    device.flip(flip.offset, flip.bit, tile);
  }
  return launch.wait(limits);
}

}  // namespace weft::debug
