// `weft classics`: the presets follow the textbook's formulas.
#include <array>
#include <cmath>
#include <map>
#include <sstream>

#include "sw/formats/table.h"
#include "testbench/host/support.h"

namespace weft::test {
namespace {

struct Findings {
  explicit Findings(const std::string& name) {
    const Outcome outcome = execute({weft_command, "classics", name, "-o", scratch("classics")});
    BOOST_TEST_REQUIRE(outcome.exit_code == 0, outcome.err);
    BOOST_TEST(contains(read_file(scratch("classics") + '/' + name + ".svg"), "<polyline"));
    text = outcome.out;
    table = formats::Table::parse(read_file(scratch("classics") + '/' + name + ".csv"));
  }

  // Of the lines whose name starts so.
  [[nodiscard]] double furthest_from_formula(const std::string& line = "") const {
    double worst = -1;
    for (const formats::Row& row : table.rows) {
      if (!row[1].starts_with(line) || row[4].empty()) continue;
      worst = std::max(worst, std::abs(std::stod(row[3]) / std::stod(row[4]) - 1));
    }
    BOOST_TEST(worst >= 0, "no formula for " << line);
    return worst;
  }

  [[nodiscard]] double at(const std::string& line, int x) const {
    for (const formats::Row& row : table.rows) {
      if (row[1].starts_with(line) && row[2] == std::to_string(x)) return std::stod(row[3]);
    }
    throw std::runtime_error("no such point on " + line);
  }

  std::string text;
  formats::Table table;
};

}  // namespace

BOOST_AUTO_TEST_SUITE(classics)

BOOST_AUTO_TEST_CASE(pipeline) { BOOST_TEST(Findings("pipeline").furthest_from_formula() < 1e-4); }

BOOST_AUTO_TEST_CASE(chaining) {
  const Findings findings("chaining");
  BOOST_TEST(findings.furthest_from_formula() < 0.04);
  BOOST_TEST(findings.at("chaining=slot, which is missed", 64) > 2 * 64);
  BOOST_TEST(findings.at("chaining=flexible", 64) == findings.at("chaining=slot", 64));
}

BOOST_AUTO_TEST_CASE(sawtooth) {
  const Findings findings("sawtooth");
  BOOST_TEST(findings.furthest_from_formula("cray1") < 0.01);
  BOOST_TEST(findings.at("cray1", 65) < 0.9 * findings.at("cray1", 64));
  BOOST_TEST(findings.at("xmp", 65) < 0.95 * findings.at("xmp", 64));
  BOOST_TEST(findings.at("cyber205", 260) >= 0.99 * findings.at("cyber205", 256));
}

BOOST_AUTO_TEST_CASE(stride) {
  const Findings findings("stride");
  BOOST_TEST(findings.furthest_from_formula() < 1e-4);
  BOOST_TEST(findings.at("cray1, skew=on", 16) > 3 * findings.at("cray1, skew=off", 16));
  BOOST_TEST(findings.at("lanes4, skew=on", 16) > 2 * findings.at("lanes4, skew=off", 16));
}

BOOST_AUTO_TEST_CASE(hockney) {
  std::istringstream lines(Findings("hockney").text);
  std::map<std::string, std::array<double, 4>> figures;  // peak, in registers, r_inf, n_half
  for (std::string line, preset, format; std::getline(lines, line);) {
    std::istringstream words(line);
    words >> preset >> format;
    for (double& figure : figures[preset]) words >> figure;
  }
  for (const auto& [preset, peak] : std::map<std::string, double>{{"cray1", 160},
                                                                  {"xmp", 210},
                                                                  {"ibm3090", 108},
                                                                  {"cyber205", 400},
                                                                  {"wtl3132", 20},
                                                                  {"i860", 80}}) {
    BOOST_TEST(figures[preset][1] == peak, boost::test_tools::tolerance(0.04));
  }
  BOOST_TEST(figures["xmp"][2] > 3 * figures["cray1"][2]);
  BOOST_TEST(figures["cyber205"][3] > 10 * figures["xmp"][3]);
}

BOOST_AUTO_TEST_CASE(amdahl) {
  const Findings findings("amdahl");
  BOOST_TEST(findings.furthest_from_formula() < 0.01);
  BOOST_TEST(std::abs(findings.at("ibm3090", 100) - 4) <= 1);
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace weft::test
