// Runs the scalar core's directed programs on the RTL, in lockstep with the model.
#include "testbench/host/support.h"
#include "weft/compiler.h"
#include "weft/device.h"

namespace weft::test {
namespace {

Device device_with(const std::string& source) {
  const std::string elf = scratch(source + ".elf");
  if (!std::filesystem::exists(elf)) {
    BOOST_REQUIRE(run_compiler({source_folder / "testbench/scalar" / source, "-o", elf}) == 0);
  }
  Device device = Device::open("rtl", {.config = Config::load("lanes1"), .check = true});
  device.load(elf);
  return device;
}

const Limits limits{.cycles = 100'000};

}  // namespace

BOOST_AUTO_TEST_CASE(directed_programs) {
  Device device = device_with("directed.S");
  for (const char* name : {"traps_are_precise", "illegal_instructions_change_nothing",
                           "fetch_faults_name_the_whole_address", "fence_i_shows_new_code",
                           "false_predictions_are_harmless", "atomics",
                           "late_results_keep_their_order", "deferred_stores_keep_their_order"}) {
    BOOST_TEST_INFO_SCOPE(name);
    const int line = device.launch(name).wait(limits).as<int>();
    BOOST_TEST(line == 0, "the check at directed.S:" << line << " failed");
  }
}

// The difference of two runs leaves out the launch and the cold start.
BOOST_AUTO_TEST_CASE(cycles_an_iteration) {
  Device device = device_with("timing.S");
  const auto cycles = [&](const std::string& name, uint64_t iterations) {
    return device.launch(name, iterations).wait(limits).counters.at("cycles");
  };
  const std::map<std::string, uint64_t> expected{
      {"empty", 2},        {"dependent", 6},  {"straddling", 23},  {"call", 9},
      {"load_use", 7},     {"vset_use", 4},   {"multiply_use", 6}, {"mispredict", 13},
      {"fp_add_chain", 5}, {"recurrence", 32}};
  for (const auto& [name, each] : expected) {
    BOOST_TEST_INFO_SCOPE(name);
    BOOST_TEST(cycles(name, 200) - cycles(name, 100) == 100 * each);
  }
}

}  // namespace weft::test
