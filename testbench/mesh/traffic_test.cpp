// The routers alone, in the RTL and in the model.
#include "testbench/mesh/traffic.h"

#include <fmt/format.h>

#include <boost/test/unit_test.hpp>
#include <fstream>

#include "sw/formats/plot.h"
#include "testbench/mesh/rtl_network.h"

namespace weft::test {
namespace {

constexpr std::array patterns{Pattern::Uniform, Pattern::Transpose, Pattern::HotSpot};
constexpr std::array pattern_names{"uniform", "transpose", "hot spot"};

const char* name_of(Pattern pattern) { return pattern_names[static_cast<size_t>(pattern)]; }

// What follows -- on the command line.
std::string argument(const char* usual) {
  const auto& suite = boost::unit_test::framework::master_test_suite();
  return suite.argc > 1 ? suite.argv[1] : usual;
}

template <typename Network>
uint64_t cycles_from_corner(unsigned to) {
  Network network(5, 3);
  network.send(0, {7, static_cast<uint16_t>(to), true}, 0);
  uint64_t now = 0;
  while (!network.has_flit(to, now) && now < 100) network.step(now++);
  return now;
}

void saturate(unsigned columns, unsigned rows, uint64_t packets) {
  for (const Pattern pattern : patterns) {
    const Load load{columns, rows, pattern, packets, 1, 0.05};
    const Delivery rtl = Traffic<RtlNetwork>(load).run();
    BOOST_TEST(rtl.packets == packets);
    BOOST_TEST((Traffic<mesh::Network>(load).run() == rtl), "the model takes other cycles");
    BOOST_TEST_MESSAGE(fmt::format(
        "{} x {}, {}: {} packets in {} cycles, the slowest in {}; {:.3f} flits a cycle and tile",
        columns, rows, name_of(pattern), rtl.packets, rtl.cycles, rtl.longest, rtl.accepted));
  }
}

}  // namespace

// Two cycles lead into the first router, and two out of each.
BOOST_AUTO_TEST_CASE(a_hop_takes_two_cycles) {
  for (unsigned to = 0; to < 15; ++to) {
    const uint64_t expected = 4 + 2 * (to % 5 + to / 5);
    BOOST_TEST(cycles_from_corner<RtlNetwork>(to) == expected);
    BOOST_TEST(cycles_from_corner<mesh::Network>(to) == expected);
  }
}

BOOST_AUTO_TEST_CASE(saturation) { saturate(4, 4, std::stoull(argument("50000"))); }

BOOST_AUTO_TEST_CASE(other_shapes) {
  saturate(8, 8, 10'000);
  saturate(16, 2, 5000);
  saturate(1, 7, 5000);
}

// For the manual. It is on the model, which the cases above hold to the RTL's cycles.
BOOST_AUTO_TEST_CASE(curve, *boost::unit_test::disabled()) {
  std::vector<formats::Panel> panels;
  for (const unsigned side : {4, 8}) {
    panels.push_back({fmt::format("{0} × {0} tiles", side), "Offered flits a cycle and tile",
                      "Mean latency in cycles"});
    for (const Pattern pattern : patterns) {
      formats::Series& series = panels.back().series.emplace_back(name_of(pattern));
      const double step = pattern == Pattern::HotSpot ? 0.005 : 0.01;
      for (int i = 1;; ++i) {
        const Delivery result =
            Traffic<mesh::Network>({side, side, pattern, 200'000, i * step}).run();
        const double latency = double(result.latency) / double(result.packets);
        if (latency > 100) break;
        series.points.push_back({i * step, latency});
      }
      BOOST_TEST(series.points.size() > 5U);
      BOOST_TEST_MESSAGE(
          fmt::format("{0} x {0}, {1}: {2:.1f} cycles when idle, under 100 up to {3:.3f}", side,
                      series.name, series.points.front().y, series.points.back().x));
    }
  }
  std::ofstream(argument("latency.svg")) << formats::plot(panels);
}

}  // namespace weft::test
