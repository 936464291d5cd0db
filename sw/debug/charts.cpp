#include "sw/debug/charts.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace weft::debug {
namespace {

// Calls `draw` with each part of a tally's cycles: its stall, where it starts, and its share.
void for_each_share(const Tally& tally, const auto& draw) {
  double start = 0;
  const auto part = [&](uint8_t stall, uint64_t cycles) {
    if (cycles != 0) draw(stall, start, ratio(cycles, tally.cycles));
    start += ratio(cycles, tally.cycles);
  };
  part(Sample::fp_busy, tally.fp_busy);
  for (size_t stall = 0; stall < tally.stalls.size(); ++stall) part(stall, tally.stalls[stall]);
}

double column_width(std::span<const Profile::Period> periods) {
  return (chart_width - chart_margin) / static_cast<double>(periods.size());
}

void draw_time_axis(Element svg, std::span<const Profile::Period> periods, double y) {
  svg.label(chart_margin - 8, y, "end", "cycle");
  const size_t step = (periods.size() + 7) / 8;
  for (size_t i = 0; i + step / 2 < periods.size(); i += step) {
    svg.label(chart_margin + static_cast<double>(i) * column_width(periods), y, "start",
              count_text(periods[i].first_cycle));
  }
}

}  // namespace

std::string stall_colour(uint8_t stall) {
  static constexpr std::array colours{"#c4c4c4", "#858585", "#7fb8e6", "#2f6fb7", "#d7301f",
                                      "#17becf", "#1b2f6b", "#f2c12e", "#9467bd", "#f07f1a",
                                      "#8c564b", "#e78ac3", "#a8a823"};
  static_assert(colours.size() == registers::stalls.size());
  return stall < colours.size() ? colours[stall] : "#2e9e5b";
}

void draw_shares(Element parent, const Tally& tally, double scale) {
  Element svg = parent.add(
      "svg", {{"class", "bar"}, {"viewBox", "0 0 1 1"}, {"preserveAspectRatio", "none"}});
  for_each_share(tally, [&](uint8_t stall, double start, double share) {
    svg.box(scale * start, 0, scale * share, 1, stall_colour(stall))
        .tooltip(fmt::format("{}: {:.1f}%", stall_name(stall), 100 * share));
  });
}

void draw_history(Element parent, std::span<const Profile::Period> periods) {
  constexpr double height = 90;
  Element svg = parent.drawing(chart_width, height + 20);
  const double width = column_width(periods);
  for (double x = chart_margin; const Profile::Period& period : periods) {
    for_each_share(period.tally, [&](uint8_t stall, double start, double share) {
      svg.box(x, height * (1 - start - share), width, height * share, stall_colour(stall))
          .tooltip(fmt::format("{}: {:.1f}% from cycle {}", stall_name(stall), 100 * share,
                               period.first_cycle));
    });
    x += width;
  }
  svg.label(chart_margin - 8, 10, "end", "100%");
  svg.label(chart_margin - 8, height, "end", "0%");
  draw_time_axis(svg, periods, height + 15);
}

void draw_banks(Element parent, std::span<const Profile::Period> periods, unsigned banks) {
  constexpr double row = 13;
  Element svg = parent.drawing(chart_width, banks * row + 20);
  svg.box(chart_margin, 0, chart_width - chart_margin, banks * row, "#f4f4f4");
  double busiest = 0;
  for (const auto& period : periods) {
    for (unsigned bank = 0; bank < banks; ++bank) {
      busiest = std::max(busiest,
                         ratio(period.granted[bank] + period.refused[bank], period.tally.cycles));
    }
  }
  const double width = column_width(periods);
  for (unsigned bank = 0; bank < banks; ++bank) {
    svg.label(chart_margin - 8, (bank + 1) * row - 3, "end", fmt::format("bank {}", bank));
    for (double x = chart_margin - width; const Profile::Period& period : periods) {
      x += width;
      const uint64_t requests = period.granted[bank] + period.refused[bank];
      if (requests == 0) continue;
      // From blue to red, which it is once half of the requests are refused.
      const double red = std::min(2 * ratio(period.refused[bank], requests), 1.0);
      const double depth = 0.1 + 0.9 * ratio(requests, period.tally.cycles) / busiest;
      svg.box(x, bank * row, width, row,
              fmt::format("rgba({:.0f},{:.0f},{:.0f},{:.2f})", std::lerp(47, 215, red),
                          std::lerp(111, 48, red), std::lerp(183, 31, red), depth))
          .tooltip(
              fmt::format("{} served, {} refused", period.granted[bank], period.refused[bank]));
    }
  }
  draw_time_axis(svg, periods, banks * row + 15);
}

void draw_roofline(Element parent, std::span<const Profile::Place> points, const Config& config) {
  // Both axes are in powers of two. A point beyond them is drawn at their edge.
  constexpr double width = 700, height = 260, top = 10;
  constexpr int least_intensity = -8, most_intensity = 4, octaves = 11;
  const double peak = config.peak_flops_per_cycle(), bandwidth = 8.0 * config.ports * config.lanes,
               highest = 4 * peak;
  const auto x_of = [&](double intensity) {
    const double power = std::clamp<double>(std::log2(intensity), least_intensity, most_intensity);
    return chart_margin + width * (power - least_intensity) / (most_intensity - least_intensity);
  };
  const auto y_of = [&](double rate) {
    return top + height * std::clamp(std::log2(highest / rate) / octaves, 0.0, 1.0);
  };
  const auto power_text = [](double value) {
    return value < 1 ? fmt::format("1/{}", 1 / value) : fmt::format("{}", value);
  };

  Element svg = parent.drawing(chart_width, top + height + 38);
  for (int power = least_intensity; power <= most_intensity; ++power) {
    const double x = x_of(std::exp2(power));
    svg.box(x, top, 1, height, "#e4e4e4");
    svg.label(x, top + height + 15, "middle", power_text(std::exp2(power)));
  }
  for (int octave = 0; octave <= octaves; ++octave) {
    const double rate = highest / std::exp2(octave);
    svg.box(chart_margin, y_of(rate), width, 1, "#e4e4e4");
    svg.label(chart_margin - 8, y_of(rate) + 4, "end", power_text(rate));
  }
  svg.label(chart_margin + width / 2, top + height + 33, "middle", "flops for each byte moved");
  svg.add("g", {{"transform", "rotate(-90)"}})
      .label(-top - height / 2, 14, "middle", "flops a cycle");

  for (const auto& [name, roof] : {std::pair("FP64", peak), std::pair("FP32", 2 * peak)}) {
    const std::string corners =
        fmt::format("{},{} {},{} {},{}", chart_margin, y_of(bandwidth * std::exp2(least_intensity)),
                    x_of(roof / bandwidth), y_of(roof), chart_margin + width, y_of(roof));
    svg.add("polyline", {{"points", corners}, {"fill", "none"}, {"stroke", "#222"}});
    svg.label(chart_margin + width - 4, y_of(roof) - 4, "end", fmt::format("{} peak", name));
  }

  for (size_t i = points.size(); i-- > 0;) {
    const Tally& tally = points[i].tally;
    const double intensity = ratio(tally.flops, std::max<uint64_t>(tally.bytes, 1));
    const double rate = ratio(tally.flops, tally.cycles);
    const auto mark = [&](double x, double y) {
      svg.add("circle", {{"cx", x}, {"cy", y}, {"r", 8}, {"fill", i == 0 ? "#222" : "#2f6fb7"}});
      svg.add("g", {{"class", "mark"}}).label(x, y + 4, "middle", std::to_string(i + 1));
    };
    mark(x_of(intensity), y_of(rate));
    const double x = chart_margin + width + 30, y = top + 10 + 38.0 * static_cast<double>(i);
    mark(x, y);
    svg.label(x + 16, y + 4, "start", points[i].name);
    svg.label(x + 16, y + 19, "start",
              fmt::format("{:.2f} flops a cycle, {:.3f} a byte", rate, intensity));
  }
}

}  // namespace weft::debug
