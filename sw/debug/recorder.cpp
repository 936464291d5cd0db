#include "sw/debug/recorder.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstring>

#include "sw/debug/report.h"
#include "sw/debug/summary.h"
#include "sw/debug/timeline.h"
#include "sw/debug/wave.h"
#include "sw/debug/window.h"
#include "weft/output_file.h"

namespace weft::debug {

std::vector<std::string> files_of(const Options& options) {
  return {options.wave,     options.wave.empty() ? "" : layout_file(options.wave),
          options.rtl_wave, options.timeline,
          options.report,   options.commits};
}

void prepare(const Options& options, std::string_view target, DeviceOptions& device) {
  const bool watches_cycles = !options.wave.empty() || !options.rtl_wave.empty() ||
                              !options.timeline.empty() || !options.report.empty();
  if (target != "rtl" && target != "model" && (watches_cycles || !options.windows.empty())) {
    throw Error("waves, timelines, reports and windows need the target rtl or model");
  }
  if (target == "iss" && options.summary) {
    throw Error(
        "iss has no pipelines to stall, so --summary needs the target rtl, model or a board");
  }
  if (is_board(target) && !options.commits.empty()) {
    throw Error("--log-commits needs the target rtl, model or iss");
  }
  if (!options.windows.empty() && !watches_cycles && !options.summary) {
    throw Error("--window needs --wave, --rtl-wave, --timeline, --report or --summary");
  }
  if (options.tile >= device.config.tiles()) {
    throw Error(fmt::format("there is no tile {}: the last is {}", options.tile,
                            device.config.tiles() - 1));
  }
  read_windows(options.windows, nullptr);
  for (const std::string& wave : {options.wave, options.rtl_wave}) {
    if (!wave.empty()) wave_format(wave);
  }
  device.check |= target == "rtl" && !options.commits.empty();
  device.all_signals = !options.rtl_wave.empty();
  device.debuggable = options.gdb_port.has_value();
}

struct Recorder::Outputs {
  std::optional<Names> names;
  std::optional<Vcd> wave;
  std::optional<Timeline> timeline;
  std::optional<Profile> profile;
  std::optional<StreamFile> signals, commits;
  bool has_samples = false;

  void receive(Channel channel, std::span<const std::byte> data) {
    const std::string_view text(reinterpret_cast<const char*>(data.data()), data.size());
    if (channel == Channel::Signals && signals) signals->write(text);
    if (channel == Channel::Commits && commits) commits->write(text);
    if (channel != Channel::Samples) return;
    for (Sample sample; data.size() >= sizeof sample; data = data.subspan(sizeof sample)) {
      std::memcpy(&sample, data.data(), sizeof sample);
      has_samples = true;
      if (wave) wave->add(sample);
      if (timeline) timeline->add(sample);
      if (profile) profile->add(sample);
    }
  }
};

Recorder::Recorder(const Options& options, std::string_view target, Device& device)
    : options_(options), device_(device), outputs_(std::make_unique<Outputs>()) {
  Outputs& out = *outputs_;
  Recording recording = read_windows(options.windows, &device.program());
  recording.tile = options.tile;
  if (!options.report.empty() || (options.summary && !is_board(target))) out.profile.emplace();
  if (out.profile || !options.wave.empty() || !options.timeline.empty()) {
    recording.add(Channel::Samples);
    out.names.emplace(device.program(), device.config());
  }
  if (!options.wave.empty()) {
    declare_signals(out.wave.emplace(options.wave), *out.names, device.config());
  }
  if (!options.timeline.empty()) out.timeline.emplace(options.timeline, *out.names);
  if (!options.rtl_wave.empty()) {
    recording.add(Channel::Signals);
    out.signals.emplace(options.rtl_wave, wave_format(options.rtl_wave));
  }
  if (!options.commits.empty()) {
    recording.add(Channel::Commits);
    out.commits.emplace(options.commits);
  }
  device.record(recording, std::bind_front(&Outputs::receive, &out));
}

Recorder::~Recorder() { device_.record({}, {}); }

void Recorder::check() const {
  const Outputs& out = *outputs_;
  if (out.wave) out.wave->check();
  if (out.timeline) out.timeline->check();
  if (out.signals) out.signals->check();
  if (out.commits) out.commits->check();
}

void Recorder::finish() {
  Outputs& out = *outputs_;
  device_.record({}, {});
  if (out.names && !out.has_samples && !options_.windows.empty()) {
    fmt::print(stderr, "weft: no cycle of the run fell in the window\n");
  }
  if (out.profile) out.profile->finish();
  const Config& config = device_.config();

  // One file that cannot be written does not cost the others.
  std::exception_ptr failure;
  const auto attempt = [&](bool wanted, const auto& write) {
    try {
      if (wanted) write();
    } catch (const std::runtime_error&) {
      failure = std::current_exception();
    }
  };
  attempt(out.wave.has_value(), [&] { out.wave->finish(); });
  attempt(out.timeline.has_value(), [&] { out.timeline->finish(); });
  attempt(out.signals.has_value(), [&] { out.signals->commit(); });
  attempt(out.commits.has_value(), [&] { out.commits->commit(); });
  attempt(!options_.report.empty(), [&] {
    const std::string window = fmt::to_string(fmt::join(options_.windows, ", "));
    write_file(options_.report, report_page(*out.profile, *out.names, config, window));
  });
  if (failure) std::rethrow_exception(failure);
  if (!options_.summary) return;
  fmt::print(stderr, "{}",
             out.profile ? summary(out.profile->total(), config, out.profile->functions(*out.names),
                                   out.profile->lines(*out.names))
                         : summary(Tally::of(device_.counters()), config, {}, {}));
}

}  // namespace weft::debug
