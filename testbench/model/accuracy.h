// Holds the timed model's cycles to the RTL's.
#pragma once

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <string>

#include "sw/formats/table.h"
#include "testbench/host/support.h"

namespace weft::test {

class Accuracy {
 public:
  void add(const std::string& name, uint64_t on_rtl, uint64_t on_model) {
    const double error = std::abs(static_cast<double>(on_model) / static_cast<double>(on_rtl) - 1);
    ++count_;
    exact_ += on_rtl == on_model ? 1 : 0;
    sum_ += error;
    if (error <= worst_) return;
    worst_ = error;
    culprit_ = name + ": " + std::to_string(on_model) + " for " + std::to_string(on_rtl);
  }

  // Of tables with the columns kernel, n and cycles.
  void add_rows(const std::string& on_rtl, const std::string& on_model) {
    const auto rtl = formats::Table::parse(on_rtl), model = formats::Table::parse(on_model);
    BOOST_TEST_REQUIRE(rtl.rows.size() == model.rows.size());
    for (size_t i = 0; i < rtl.rows.size(); ++i) {
      const auto cell = [i](const formats::Table& table, const char* column) {
        return std::string(table.cell(table.rows[i], column));
      };
      add(cell(rtl, "kernel") + ' ' + cell(rtl, "n"), std::stoull(cell(rtl, "cycles")),
          std::stoull(cell(model, "cycles")));
    }
  }

  void check(const std::string& what) const {
    BOOST_TEST_REQUIRE(count_ != 0);
    const double mean = sum_ / count_;
    BOOST_TEST_MESSAGE(what << ": " << exact_ << " of " << count_ << " exact, mean error "
                            << std::fixed << std::setprecision(2) << 100 * mean << "%, worst "
                            << 100 * worst_ << "% " << culprit_);
    BOOST_TEST(mean <= 0.03, what << ": the model's mean error is " << mean);
    BOOST_TEST(worst_ <= 0.10, what << ": the model is furthest from the RTL on " << culprit_);
  }

 private:
  int count_ = 0, exact_ = 0;
  double sum_ = 0, worst_ = 0;
  std::string culprit_;
};

}  // namespace weft::test
