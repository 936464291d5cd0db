// Line charts as SVG.
#pragma once

#include <string>
#include <vector>

namespace weft::formats {

struct Series {
  struct Point {
    double x, y;
  };

  std::string name;
  std::vector<Point> points{};
  bool is_formula = false;  // of the series before it, and drawn dashed over that
};

struct Panel {
  std::string title, x_label, y_label;
  std::vector<Series> series{};
  bool log_x = false;
  std::vector<std::string> categories{};  // if there are any, x is a place among them
};

// Two panels to a row.
std::string plot(const std::vector<Panel>& panels);

}  // namespace weft::formats
