#include "sw/formats/plot.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "sw/formats/element.h"

namespace weft::formats {
namespace {

constexpr double panel_width = 500, left = 72, right = 476, top = 34, bottom = 264;
constexpr double legend_top = bottom + 54, legend_step = 15;
constexpr size_t most_series = 30, most_markers = 40, most_labels = 12;

constexpr std::array colours{"#2b6cb0", "#dd6b20", "#2f9e5b", "#c53030", "#805ad5",
                             "#8c564b", "#d53f8c", "#17a2b8", "#a8a823", "#707070"};
constexpr std::array dashes{"none", "7 3", "1 3"};

// 1, 2 or 5 times a power of ten, for about five ticks.
double tick_step(double span) {
  const double power = std::pow(10, std::floor(std::log10(span / 5)));
  for (const double factor : {1, 2, 5}) {
    if (span / (factor * power) <= 7) return factor * power;
  }
  return 10 * power;
}

std::string tick_text(double value) {
  if (std::abs(value) >= 1e6) return fmt::format("{:g}M", value / 1e6);
  return fmt::format("{:g}", value);
}

class Axis {
 public:
  struct Tick {
    double value;
    std::string text;
  };

  Axis(double from, double to, bool is_log) : from_(from), to_(to), is_log_(is_log) {}

  void include(double value) {
    low_ = std::min(low_, scaled(value));
    high_ = std::max(high_, scaled(value));
  }

  // Widens the range to whole ticks.
  std::vector<Tick> settle() {
    if (!(low_ < high_))
      include(std::isfinite(low_) ? (is_log_ ? std::exp2(low_ + 1) : low_ + 1) : 1);
    if (!(low_ < high_)) include(2);
    const double step = is_log_ ? std::ceil((high_ - low_) / 10) : tick_step(high_ - low_);
    const auto first = std::lround(std::floor(low_ / step));
    const auto last = std::lround(std::ceil(high_ / step));
    low_ = static_cast<double>(first) * step;
    high_ = static_cast<double>(last) * step;
    std::vector<Tick> ticks;
    for (auto i = first; i <= last; ++i) {
      const double place = static_cast<double>(i) * step,
                   value = is_log_ ? std::exp2(place) : place;
      ticks.push_back({value, tick_text(value)});
    }
    return ticks;
  }

  [[nodiscard]] double at(double value) const {
    return from_ + (to_ - from_) * (scaled(value) - low_) / (high_ - low_);
  }

 private:
  [[nodiscard]] double scaled(double value) const { return is_log_ ? std::log2(value) : value; }

  double from_, to_;
  bool is_log_;
  double low_ = HUGE_VAL, high_ = -HUGE_VAL;
};

std::vector<Axis::Tick> x_ticks(const Panel& panel, Axis& x) {
  if (panel.categories.empty()) return x.settle();
  x.include(-0.5);
  x.include(static_cast<double>(panel.categories.size()) - 0.5);
  std::vector<Axis::Tick> ticks;
  const size_t step = (panel.categories.size() + most_labels - 1) / most_labels;
  for (size_t i = 0; i < panel.categories.size(); i += step) {
    ticks.push_back({static_cast<double>(i), panel.categories[i]});
  }
  return ticks;
}

void draw_frame(Element group, const Panel& panel, Axis& x, Axis& y) {
  const auto rule = [&](double x1, double y1, double x2, double y2) {
    group.add("line", {{"x1", x1}, {"y1", y1}, {"x2", x2}, {"y2", y2}, {"stroke", "#e2e2e2"}});
  };
  for (const auto& [value, text] : x_ticks(panel, x)) {
    rule(x.at(value), top, x.at(value), bottom);
    group.label(x.at(value), bottom + 15, "middle", text);
  }
  for (const auto& [value, text] : y.settle()) {
    rule(left, y.at(value), right, y.at(value));
    group.label(left - 6, y.at(value) + 4, "end", text);
  }
  group.heading(left, 20, panel.title);
  group.label((left + right) / 2, bottom + 32, "middle", panel.x_label);
  group.add("g", {{"transform", fmt::format("translate(16 {}) rotate(-90)", (top + bottom) / 2)}})
      .label(0, 0, "middle", panel.y_label);
}

void draw_series(Element group, const Series& series, size_t style, const Axis& x, const Axis& y,
                 double legend_y) {
  const char* colour = series.is_formula ? "black" : colours[style % colours.size()];
  Element pen = group.add(
      "g", {{"stroke", colour},
            {"fill", "none"},
            {"stroke-width", series.is_formula ? 1.0 : 2.0},
            {"stroke-dasharray", series.is_formula ? "3 3" : dashes[style / colours.size()]}});
  std::string points;
  for (const auto& [px, py] : series.points) {
    points += fmt::format("{:.1f},{:.1f} ", x.at(px), y.at(py));
    if (series.is_formula || series.points.size() > most_markers) continue;
    group.add("circle", {{"cx", x.at(px)}, {"cy", y.at(py)}, {"r", 2.5}, {"fill", colour}})
        .tooltip(fmt::format("{:.10g}", py));
  }
  pen.add("polyline", {{"points", points}});
  if (series.name.empty()) return;
  pen.add("line", {{"x1", left}, {"y1", legend_y - 4}, {"x2", left + 22}, {"y2", legend_y - 4}});
  group.label(left + 28, legend_y, "start", series.name);
}

void draw_panel(Element group, const Panel& panel) {
  const auto shown = std::span(panel.series).first(std::min(panel.series.size(), most_series));
  Axis x(left, right, panel.log_x), y(bottom, top, false);
  y.include(0);
  for (const Series& series : shown) {
    for (const auto& [px, py] : series.points) {
      x.include(px);
      y.include(py);
    }
  }
  draw_frame(group, panel, x, y);
  size_t style = 0;
  double legend_y = legend_top;
  for (const Series& series : shown) {
    draw_series(group, series, series.is_formula ? 0 : style++, x, y, legend_y);
    legend_y += legend_step;
  }
  if (shown.size() == panel.series.size()) return;
  group.label(left, legend_y, "start",
              fmt::format("{} more are only in the table", panel.series.size() - shown.size()));
}

}  // namespace

std::string plot(const std::vector<Panel>& panels) {
  size_t lines = 0;
  for (const Panel& panel : panels) lines = std::max(lines, panel.series.size());
  const double panel_height =
      legend_top + legend_step * static_cast<double>(std::min(lines, most_series + 1));
  const size_t columns = panels.size() > 1 ? 2 : 1, rows = (panels.size() + 1) / 2;
  const double width = panel_width * static_cast<double>(columns);
  const double height = panel_height * static_cast<double>(rows);

  const Document document;
  Element svg = document.root().picture(width, height);
  for (size_t i = 0; i < panels.size(); ++i) {
    const size_t column = i % columns, row = i / columns;
    const std::string place =
        fmt::format("translate({} {})", panel_width * static_cast<double>(column),
                    panel_height * static_cast<double>(row));
    draw_panel(svg.add("g", {{"transform", place}}), panels[i]);
  }
  return document.xml();
}

}  // namespace weft::formats
