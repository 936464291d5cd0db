// A panel for each suite, and in it two bars for each row: its share of the limit, and its ratio.
#include <fmt/core.h>

#include "report.h"
#include "sw/formats/element.h"

namespace weft::bench {
namespace {

using formats::Element;

constexpr double row_height = 15, bar_length = 170, top = 56;
constexpr double share_left = 140, ratio_left = 405, panel_width = 635;

void bar(Element panel, double x, double y, double length, const char* colour) {
  panel.box(x, y - 10, length, 12, colour);
}

void draw(Element panel, const Results& results, const Table& table) {
  double most = 0;
  for (const Row& row : table.rows) most = std::max(most, row.ratio_to_ara().value_or(0));
  panel.heading(10, 20, heading_of(results, table));
  panel.label(share_left, 40, "start", "Share of the limit that binds");
  if (most > 0) panel.label(ratio_left, 40, "start", "Ratio to Ara (grey: 1)");
  double y = top;
  for (const Row& row : table.rows) {
    panel.label(share_left - 6, y, "end", fmt::format("{} {}", row.kernel, row.n));
    if (!row.failure.empty()) {
      panel.label(share_left, y, "start", "Failed: " + row.failure);
    } else if (const auto share = row.share_of_limit()) {
      bar(panel, share_left, y, bar_length, "#e8e8e8");
      bar(panel, share_left, y, *share * bar_length, "#2b6cb0");
      panel.label(share_left + bar_length + 4, y, "start",
                  fmt::format("{:.0f}% {}", 100 * *share, row.binding()->resource));
    } else {
      panel.label(share_left, y, "start",
                  row.cycles == 0 ? "Does not fit" : fmt::format("{} cycles", row.cycles));
    }
    if (const auto ratio = row.ratio_to_ara(); ratio && row.failure.empty()) {
      const double unit = bar_length / most;
      bar(panel, ratio_left, y, *ratio * unit, "#c05621");
      bar(panel, ratio_left, y, std::min(*ratio, 1.0) * unit, "#a0a0a0");
      panel.label(ratio_left + *ratio * unit + 4, y, "start", fmt::format("{:.2f}×", *ratio));
    }
    y += row_height;
  }
}

}  // namespace

std::string as_svg(const Results& results) {
  size_t rows = 0;
  for (const Table& table : results.tables) rows = std::max(rows, table.rows.size());
  const double height = top + row_height * static_cast<double>(rows + 1);
  const formats::Document document;
  Element svg =
      document.root().picture(panel_width * static_cast<double>(results.tables.size()), height);
  double left = 0;
  for (const Table& table : results.tables) {
    draw(svg.add("g", {{"transform", fmt::format("translate({})", left)}}), results, table);
    left += panel_width;
  }
  svg.label(10, height - 8, "start", about_ara);
  return document.xml();
}

}  // namespace weft::bench
