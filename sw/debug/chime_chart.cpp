#include <fmt/format.h>

#include "sw/debug/charts.h"
#include "sw/debug/slicer.h"

namespace weft::debug {
namespace {

constexpr double track_height = 26, bar_height = 22, letter_width = 6.7;

class ChimeChart {
 public:
  ChimeChart(Element parent, const Profile::Excerpt& excerpt, Names& names)
      : excerpt_(excerpt),
        names_(names),
        cycle_width_((chart_width - chart_margin) / static_cast<double>(excerpt.size())),
        tracks_(used_tracks()),
        svg_(parent.drawing(chart_width, bottom() + 18)) {}

  void draw() {
    for (const uint8_t track : tracks_) {
      svg_.box(chart_margin, y_of(track), chart_width - chart_margin, bar_height, "#f4f4f4");
      svg_.label(chart_margin - 8, y_of(track) + 15, "end", std::string(track_name(track)));
    }
    Slicer slicer([this](const Slice& slice) { draw(slice); });
    for (const Sample& sample : excerpt_) slicer.add(sample);
    slicer.finish();
    svg_.label(chart_margin - 8, bottom() + 12, "end", "cycle");
    for (size_t i = 0; i + 10 < excerpt_.size(); i += 25) {
      const uint64_t cycle = excerpt_[i].cycle;
      svg_.box(x_of(cycle), bottom() - 4, 1, 16, "#888");
      svg_.label(x_of(cycle) + 4, bottom() + 12, "start", count_text(cycle));
    }
  }

 private:
  [[nodiscard]] std::vector<uint8_t> used_tracks() const {
    std::vector<uint8_t> tracks{CoreTrack};
    const auto follows = [](const Sample& sample) { return sample.core.follower.bits != 0; };
    if (std::ranges::any_of(excerpt_, follows)) tracks.push_back(FollowerTrack);
    for (const Unit unit : units_by_flow) {
      const auto works = [&](const Sample& sample) { return sample.units[unit].in_flight != 0; };
      if (std::ranges::any_of(excerpt_, works)) tracks.push_back(unit);
    }
    tracks.push_back(StallTrack);
    return tracks;
  }

  [[nodiscard]] double bottom() const { return track_height * static_cast<double>(tracks_.size()); }

  [[nodiscard]] double x_of(uint64_t cycle) const {
    return chart_margin + cycle_width_ * static_cast<double>(cycle - excerpt_.front().cycle);
  }

  [[nodiscard]] double y_of(uint8_t track) const {
    return track_height * static_cast<double>(std::ranges::find(tracks_, track) - tracks_.begin());
  }

  void draw(const Slice& slice) {
    const double x = x_of(slice.begin), y = y_of(slice.track), width = x_of(slice.end) - x;
    Element group = svg_.add("g");
    if (slice.track == StallTrack) {
      group.tooltip(stall_name(slice.stall));
      group.box(x, y, width, bar_height, stall_colour(slice.stall));
      return;
    }
    const std::string& assembly = names_[slice.instruction].assembly;
    group.tooltip(fmt::format("{}\n{}\n{} cycles, {} of them waiting", assembly,
                              names_.program().describe(slice.instruction.pc),
                              slice.end - slice.begin, slice.waits));
    group.box(x, y, width - 1, bar_height, track_colour(slice.track));
    for (uint64_t cycle = slice.begin; cycle < slice.end; ++cycle) {
      const Sample& sample = excerpt_[cycle - excerpt_.front().cycle];
      if (slice.track >= CoreTrack) {
        if (cycle + 1 == slice.end) continue;
      } else if (sample.units[slice.track].state == Sample::Sequencer::State::Works) {
        continue;
      }
      group.box(x_of(cycle), y + bar_height - 5, cycle_width_, 5, "#b3261e");
    }
    if (const auto letters = static_cast<size_t>(width / letter_width); letters > 3) {
      group.add("g", {{"class", "code"}})
          .label(x + 3, y + 13, "start", assembly.substr(0, letters - 1));
    }
  }

  static std::string track_colour(uint8_t track) {
    if (track >= CoreTrack) return "#cfcfcf";
    return track == UnitFp ? "#8fd6a8" : track < UnitLoad0 ? "#cdb8e6" : "#a9cdf0";
  }

  const Profile::Excerpt& excerpt_;
  Names& names_;
  double cycle_width_;
  std::vector<uint8_t> tracks_;
  Element svg_;
};

}  // namespace

void draw_chimes(Element parent, const Profile::Excerpt& excerpt, Names& names) {
  ChimeChart(parent, excerpt, names).draw();
}

}  // namespace weft::debug
