// The rates that docs/architecture.md promises, in cycles, on lanes4 under the lockstep check.
#include <algorithm>
#include <numeric>
#include <random>

#include "testbench/host/support.h"
#include "weft/compiler.h"
#include "weft/device.h"

namespace weft::test {
namespace {

using namespace std::chrono_literals;

constexpr int lanes = 4;
constexpr int elements = 256;  // of 64 bits, in a group of eight registers
constexpr int longest_stride = 1024;

Device open_with_streams() {
  const std::string elf = scratch("streams.elf");
  BOOST_REQUIRE(run_compiler({source_folder / "testbench/vector/streams.S", "-o", elf}) == 0);
  Device device = Device::open("rtl", {.config = Config::load("lanes4"), .check = true});
  device.load(elf);
  return device;
}

struct Streams {
  Device device = open_with_streams();
  Buffer<uint64_t> from = device.allocate<uint64_t>(size_t{elements} * longest_stride);
  Buffer<uint64_t> to = device.allocate<uint64_t>(size_t{2} * elements);

  // Elements a cycle, from what eight more repeats cost.
  double rate(std::string_view stream, int64_t distance = 0) {
    const auto run = [&](int repeats) {
      return device.launch(stream, repeats, from, to, distance).wait(10min);
    };
    run(2);  // fills the instruction cache
    const Result few = run(2);
    const Result many = run(10);
    return 8.0 * few.as<int>() /
           static_cast<double>(many.counters.at("cycles") - few.counters.at("cycles"));
  }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(vector_unit, Streams)

BOOST_AUTO_TEST_CASE(unit_stride_is_a_row_a_cycle_at_any_alignment) {
  for (const int offset : {0, 1, 7, 8, 20, 31}) {
    BOOST_TEST(rate("copy_bytes", offset) >= 0.95 * 8 * lanes, "offset " << offset);
  }
}

BOOST_AUTO_TEST_CASE(three_ports_keep_the_multipliers_busy) {
  BOOST_TEST(rate("multiply_add") >= 0.9 * lanes);
}

// Successive loads take turns at the two ports, so a port's rate is half of the stream's.
BOOST_AUTO_TEST_CASE(no_stride_starves_the_lanes) {
  std::vector<double> rates;
  for (int64_t stride = 1; stride <= longest_stride; stride += stride < 64 ? 1 : stride) {
    rates.push_back(rate("strided_load", 8 * stride) / 2);
    BOOST_TEST(rates.back() >= 2, "stride " << stride << ": " << rates.back());
  }
  const double mean = std::reduce(rates.begin(), rates.end()) / static_cast<double>(rates.size());
  BOOST_TEST_MESSAGE("worst " << std::ranges::min(rates) << ", mean " << mean);
  BOOST_TEST(mean >= 3);
  BOOST_TEST(rate("strided_load", 0) / 2 >= 0.95 * lanes);
}

BOOST_AUTO_TEST_CASE(a_random_gather_uses_several_banks_a_cycle) {
  std::mt19937 random(1);
  std::vector<uint64_t> indices(elements);
  std::ranges::generate(indices, [&] { return 8 * (random() % 1024); });
  to.upload(indices);
  BOOST_TEST(rate("gather") >= 2.3);
}

BOOST_AUTO_TEST_CASE(slides_are_a_row_a_cycle) {
  for (const int distance : {1, 32, 45}) {
    BOOST_TEST(2 * rate("slide", distance) >= 0.95 * 8 * lanes, "distance " << distance);
  }
}

// Unchained, any two of the instructions would take twice as long as one.
BOOST_AUTO_TEST_CASE(masks_and_memory_chain) {
  BOOST_TEST(rate("masked_chain") > 0.55 * lanes);
  BOOST_TEST(rate("through_memory") > 0.7 * lanes);
}

BOOST_AUTO_TEST_CASE(compress_packs_across_groups) {
  device.launch("compress", 1, from, to).wait(10min);
  const std::vector<uint64_t> packed = to.download();
  for (uint64_t i = 0; i + 1 < elements; i++) BOOST_TEST(packed[i] == i + 1);
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace weft::test
