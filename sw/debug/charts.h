// The report's pictures, in SVG.
#pragma once

#include <span>

#include "sw/debug/profile.h"
#include "sw/formats/element.h"

namespace weft::debug {

using formats::Element;

// A chart is this wide, with its labels to the left of the margin.
inline constexpr double chart_width = 1100, chart_margin = 70;

std::string stall_colour(uint8_t stall);

// A bar of the shares of busy cycles and of each stall. `scale` is the part of its room to fill.
void draw_shares(Element parent, const Tally& tally, double scale);

void draw_history(Element parent, std::span<const Profile::Period> periods);
void draw_banks(Element parent, std::span<const Profile::Period> periods, unsigned banks);
void draw_roofline(Element parent, std::span<const Profile::Place> points, const Config& config);
void draw_chimes(Element parent, const Profile::Excerpt& excerpt, Names& names);

}  // namespace weft::debug
