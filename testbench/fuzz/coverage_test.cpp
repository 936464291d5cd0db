// What counts as legal, as executed, and as a hazard.
#include <algorithm>

#include "sw/fuzz/hazards.h"
#include "sw/fuzz/results.h"
#include "testbench/host/support.h"
#include "toolchain/random/combination.h"

namespace weft::test {
namespace {

using random::Combination;

constexpr uint64_t e32_m1 = 0x10;
constexpr uint32_t vadd = 0x022180d7;         // vadd.vv v1, v2, v3
constexpr uint32_t vadd_masked = 0x002180d7;  // the same, v0.t
constexpr uint32_t vmseq = 0x62218057;        // vmseq.vv v0, v2, v3
constexpr uint32_t set_up = 0x020fe087;       // vle32.v v1, (t6)

Event ran(uint64_t offset, uint32_t insn) {
  return {.pc = memory_base + offset,
          .vtype = e32_m1,
          .insn = insn,
          .vl = 4,
          .is_vector = true,
          .any_active = true};
}

}  // namespace

BOOST_AUTO_TEST_SUITE(coverage)

// With ELEN 64, SEW 8, 16, 32 and 64 have 7, 6, 5 and 4 values of LMUL.
BOOST_AUTO_TEST_CASE(legal_combinations_are_the_specification_s) {
  const std::map<std::string_view, int> expected{
      {"vadd.vv", 2 * (7 + 6 + 5 + 4)},
      {"vadc.vvm", 7 + 6 + 5 + 4},       // no choice of masking
      {"vwadd.vv", 2 * (6 + 5 + 4)},     // neither e64 nor m8
      {"vwredsum.vs", 2 * (7 + 6 + 5)},  // but this may have m8
      {"vfadd.vv", 2 * (5 + 4)},         // no FP16
      {"vfwcvt.f.x.v", 2 * (5 + 4)},     // from e16 and e32
      {"vzext.vf8", 2 * 4},              // only to e64
      {"vrgatherei16.vv", 2 * (6 + 6 + 5 + 4)},
      {"vle64.v", 2 * (4 + 4 + 4 + 4)},         // EMUL 1 to 8
      {"vlseg3e64.v", 2 * (2 + 2 + 2 + 2)},     // EMUL 1 or 2
      {"vluxseg8ei8.v", 2 * (4 + 3 + 2 + 1)}};  // LMUL up to 1
  for (const auto& [mnemonic, count] : expected) {
    BOOST_TEST(std::ranges::count(Combination::all(), mnemonic,
                                  [](auto& legal) { return legal.row->mnemonic; }) == count,
               mnemonic);
  }
}

BOOST_AUTO_TEST_CASE(only_drawn_instructions_that_ran_count_and_each_once) {
  const Config config = Config::load("lanes1");
  Event trapped = ran(8, vmseq), idle = ran(12, vadd_masked);
  trapped.trapped = true;
  idle.any_active = false;
  const Event in_monitor = ran(config.memory - 4, vmseq);
  const std::vector events{ran(0, vadd), ran(0, vadd), ran(4, set_up), trapped, idle, in_monitor};
  const auto results = fuzz::Results::of("lanes1", config, events, true);
  BOOST_TEST(results.total("random") == 2U);
  BOOST_TEST(results.total("empty") == 1U);
  BOOST_TEST(results.total("vector") == 4U);
  BOOST_TEST(results.total("traps") == 1U);
  const Words missing = results.missing_combinations();
  BOOST_TEST(missing.size() == Combination::all().size() - 1);
  BOOST_TEST(std::ranges::count(missing, "vadd.vv e32 m1") == 0);
  BOOST_TEST(contains(summary(results, true), "missing: vadd.vv e32 m1 masked\n"));
}

BOOST_AUTO_TEST_CASE(a_hazard_needs_its_producer_in_flight) {
  const std::string point = "Fresh masks: a masked instruction behind the compare into v0";
  std::vector events{ran(0, vmseq), ran(4, vadd), ran(8, vadd_masked)};
  const auto count_with = [&](uint32_t in_flight) {
    events.back().in_flight = in_flight;
    return fuzz::count_hazards(events, 512).at(point);
  };
  BOOST_TEST(count_with(0b00) == 0U);
  BOOST_TEST(count_with(0b01) == 0U);
  BOOST_TEST(count_with(0b10) == 1U);
}

BOOST_AUTO_TEST_CASE(nothing_reaches_no_hazard) {
  const auto counts = fuzz::count_hazards({}, 512);
  BOOST_TEST(!counts.empty());
  for (const auto& [point, count] : counts) BOOST_TEST(count == 0U, point);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace weft::test
