#include "systemc/check/scalar_writes.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "weft/isa.h"

namespace weft::check {
namespace {

using Space = ScalarWrite::Space;

auto to_place(Space space, uint64_t place) {
  return
      [=](const auto& entry) { return entry.write.space == space && entry.write.place == place; };
}

std::string describe(const ScalarWrite& write) {
  if (write.space != Space::Memory) {
    const auto name = write.space == Space::X ? isa::x_name : isa::f_name;
    return fmt::format("{} = {:#018x}", name(write.place), write.data);
  }
  const int first = std::countr_zero(write.strobe);
  const int bytes = std::popcount(write.strobe);
  return fmt::format("memory[{:#x}] = {:#0{}x}", write.place + first, write.data >> 8 * first,
                     2 + 2 * bytes);
}

[[noreturn]] void missing(const ScalarWrite& write, const Origin& origin) {
  origin.fail(fmt::format("the RTL did not write {}", describe(write)));
}

}  // namespace

void ScalarWrites::expect(const ScalarWrite& write, const Origin& origin) {
  expected_.push_back({write, origin});
}

void ScalarWrites::observe(const ScalarWrite& write, uint64_t cycle) {
  observed_.push_back({write, cycle});
}

void ScalarWrites::compare() {
  for (auto seen = observed_.begin(); seen != observed_.end();) {
    const ScalarWrite write = seen->write;
    const auto due = std::ranges::find_if(expected_, to_place(write.space, write.place));
    if (due == expected_.end()) {
      ++seen;
      continue;
    }
    if (due->write != write) {
      const bool skipped = std::ranges::find(expected_, write, &Expected::write) != expected_.end();
      if (skipped) missing(due->write, due->origin);
      due->origin.fail(
          fmt::format("the RTL wrote {}, the model {}", describe(write), describe(due->write)));
    }
    expected_.erase(due);
    seen = observed_.erase(seen);
  }
}

std::optional<uint64_t> ScalarWrites::take_x(unsigned index) {
  const auto seen = std::ranges::find_if(observed_, to_place(Space::X, index));
  if (seen == observed_.end()) return {};
  const uint64_t data = seen->write.data;
  observed_.erase(seen);
  return data;
}

void ScalarWrites::require_expected(uint64_t cycle) const {
  if (observed_.empty() || observed_.front().cycle >= cycle) return;
  const ScalarWrite& write = observed_.front().write;
  // Most likely it is a write that is still due, and went to the wrong place.
  const auto due = std::ranges::find(expected_, write.space,
                                     [](const Expected& entry) { return entry.write.space; });
  if (due != expected_.end()) {
    due->origin.fail(
        fmt::format("the RTL wrote {}, the model {}", describe(write), describe(due->write)));
  }
  fail(fmt::format("in cycle {} the RTL wrote {}, which no instruction does",
                   observed_.front().cycle, describe(write)));
}

void ScalarWrites::require_observed() const {
  if (!expected_.empty()) missing(expected_.front().write, expected_.front().origin);
}

}  // namespace weft::check
