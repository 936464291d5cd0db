#include "sw/classics/experiments.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <map>
#include <numeric>
#include <tuple>

#include "weft/device.h"

namespace weft::classics {
namespace {

using formats::Panel;
using formats::Series;

// A preset on the timed model, with the kernels loaded.
class Machine {
 public:
  Machine(const Program& kernels, const char* preset, const std::vector<std::string>& settings = {})
      : device_(Device::open("model", {.config = configure(preset, settings)})) {
    device_.load(kernels);
    overhead_ = cycles("nothing", 0);
  }

  // Without the reading of the clock.
  double cycles(const std::string& kernel, int first, int second = 0) {
    const auto [known, is_new] = cycles_.try_emplace({kernel, first, second});
    if (is_new) known->second = device_.launch(kernel, first, second).wait(Limits{}).as<int>();
    return known->second - overhead_;
  }

  [[nodiscard]] const Config& config() const { return device_.config(); }
  [[nodiscard]] double mhz() const { return 1e6 / config().clock_ps; }
  [[nodiscard]] int register_elements(int bits = 64) const {
    return static_cast<int>(config().vlen) / bits;
  }

 private:
  static Config configure(const char* preset, const std::vector<std::string>& settings) {
    Config config = Config::load(preset);
    for (const std::string& setting : settings) config.set(setting);
    return config;
  }

  Device device_;
  std::map<std::tuple<std::string, int, int>, int> cycles_;
  double overhead_ = 0;
};

struct Range {
  int first, last, step = 1;
};

using Curve = std::function<double(int)>;

Series trace(std::string name, Range range, const Curve& curve) {
  Series series{std::move(name)};
  for (int x = range.first; x <= range.last; x += range.step) {
    series.points.push_back({static_cast<double>(x), curve(x)});
  }
  return series;
}

// Draws what was measured and what a formula says. Returns a line on how far apart they are.
std::string compare(Panel& panel, Range range, const std::string& name, const Curve& measured,
                    const std::string& formula, const Curve& expected) {
  const Series ours = trace(name, range, measured);
  Series theirs = trace(formula, range, expected);
  theirs.is_formula = true;
  double worst = 0;
  for (size_t i = 0; i < ours.points.size(); ++i) {
    worst = std::max(worst, std::abs(ours.points[i].y / theirs.points[i].y - 1));
  }
  panel.series.insert(panel.series.end(), {ours, theirs});
  return fmt::format("{:<34} within {:4.1f}% of {}\n", name, 100 * worst, formula);
}

struct Line {
  double intercept, slope;
};

Line least_squares(const std::vector<Series::Point>& points) {
  double sx = 0, sy = 0, sxx = 0, sxy = 0;
  for (const auto& [x, y] : points) {
    sx += x;
    sy += y;
    sxx += x * x;
    sxy += x * y;
  }
  const auto count = static_cast<double>(points.size());
  const double slope = (count * sxy - sx * sy) / (count * sxx - sx * sx);
  return {(sy - slope * sx) / count, slope};
}

Findings pipeline(const Program& kernels) {
  Machine machine(kernels, "lanes1", {"vlen=4096", "register_latency=0", "scalar_fpu=own"});
  const int stages = static_cast<int>(machine.config().add_latency);
  const double start_up = machine.cycles("add", 1) - stages;
  const double start_up_of_all = machine.cycles("add_one_by_one", 1) - stages;
  const Range lengths{1, 64};
  Panel time{"One addition of n elements, in four stages", "n", "cycles"};
  Panel gain{"Its gain over n additions one by one, both without s", "n", "times as fast"};
  std::string text = fmt::format("The start-up s is {} cycles.\n", start_up);
  text += compare(
      time, lengths, "pipelined", [&](int n) { return machine.cycles("add", n); },
      "(s + p) + (n - 1)", [&](int n) { return start_up + stages + n - 1; });
  text += compare(
      gain, lengths, "gain",
      [&](int n) {
        return (machine.cycles("add_one_by_one", n) - start_up_of_all) /
               (machine.cycles("add", n) - start_up);
      },
      "4n / (3 + n)", [](int n) { return 4.0 * n / (3 + n); });
  return {text, {time, gain}};
}

Findings chaining(const Program& kernels) {
  Machine slot(kernels, "cray1"), off(kernels, "cray1", {"chaining=off"});
  Machine flexible(kernels, "cray1", {"chaining=flexible"});
  const Config& config = slot.config();
  const double m = config.multiply_latency + config.register_latency;
  const double a = config.add_latency + config.register_latency;
  const double start_up = slot.cycles("add", 1) - a - 1;
  const Range lengths{4, 64, 4};
  const auto timing = [](Machine& machine, const char* kernel) {
    return [&machine, kernel](int n) { return machine.cycles(kernel, n); };
  };
  Panel prompt{"cray1: a multiplication, then an addition of its result", "n", "cycles"};
  Panel late{"The same with ten other instructions between them", "n", "cycles"};
  std::string text =
      fmt::format("m is {}, a is {}, and the start-up s is {} cycles.\n", m, a, start_up);
  text += compare(prompt, lengths, "chaining=off", timing(off, "multiply_add"),
                  "s + (m + n) + (a + n)", [&](int n) { return start_up + m + n + a + n; });
  text += compare(prompt, lengths, "chaining=slot", timing(slot, "multiply_add"), "s + m + a + n",
                  [&](int n) { return start_up + m + a + n; });
  late.series = {
      trace("chaining=slot, which is missed", lengths, timing(slot, "multiply_late_add")),
      trace("chaining=flexible", lengths, timing(flexible, "multiply_late_add"))};
  text += fmt::format(
      "With a late addition, 64 elements take {} cycles, or {} if it can still chain.\n",
      late.series[0].points.back().y, late.series[1].points.back().y);
  return {text, {prompt, late}};
}

Findings sawtooth(const Program& kernels) {
  Findings findings;
  for (const char* preset : {"cray1", "xmp", "cyber205"}) {
    Machine machine(kernels, preset);
    const int strip = machine.register_elements(), lanes = static_cast<int>(machine.config().lanes);
    const auto time = [&](int n) { return machine.cycles("triad64", n); };
    // Least squares give an element's time within the later strips, and then that of a strip.
    const auto slope_in = [&](int k) {
      return least_squares(trace("", {k * strip + lanes, (k + 1) * strip, lanes}, time).points)
          .slope;
    };
    const double element = (slope_in(1) + slope_in(2) + slope_in(3)) / 3;
    const Range lengths{lanes, 4 * strip, lanes};
    std::vector<Series::Point> rests;
    for (const auto& [n, cycles] : trace("", lengths, time).points) {
      rests.push_back({std::ceil(n / strip), cycles - element * n});
    }
    const Line rest = least_squares(rests);
    const double once = rest.intercept, start_up = rest.slope;
    Panel& panel = findings.panels.emplace_back(
        fmt::format("{}: z = s x + y, R = {}", preset, strip), "n", "MFLOPS");
    findings.text += compare(
        panel, lengths, preset, [&](int n) { return 2 * n * machine.mhz() / time(n); },
        fmt::format("cycles = {:.0f} + {:.0f} ceil(n / R) + {:.3g} n", once, start_up, element),
        [&](int n) {
          const int strips = (n + strip - 1) / strip;
          return 2 * n * machine.mhz() / (once + start_up * strips + element * n);
        });
  }
  return findings;
}

Findings stride(const Program& kernels) {
  const Range strides{1, 32};
  Findings findings;
  for (const char* preset : {"cray1", "lanes4"}) {
    Machine plain(kernels, preset, {"skew=off"}), skewed(kernels, preset, {"skew=on"});
    const Config& config = plain.config();
    // Two lengths, so that the start-up drops out.
    const auto bandwidth = [n = 4 * plain.register_elements()](Machine& machine) {
      return [&machine, n](int s) {
        return n / (machine.cycles("strided", 2 * n, s) - machine.cycles("strided", n, s));
      };
    };
    const unsigned banks = config.bank_count();
    Panel& panel = findings.panels.emplace_back(
        fmt::format("{}: B = {} banks, t = {}", preset, banks, config.bank_busy), "stride s",
        "words a cycle");
    findings.text +=
        compare(panel, strides, fmt::format("{}, skew=off", preset), bandwidth(plain),
                fmt::format("min({}, B / (gcd(s, B) t))", config.lanes), [&](int s) {
                  return std::min<double>(config.lanes,
                                          1.0 * banks / std::gcd(s, banks) / config.bank_busy);
                });
    panel.series.push_back(trace(fmt::format("{}, skew=on", preset), strides, bandwidth(skewed)));
    for (const Series* series : {&panel.series.front(), &panel.series.back()}) {
      double sum = 0;
      for (const auto& [s, words] : series->points) sum += words;
      findings.text += fmt::format("{:<34} {:.2f} words a cycle on average, {:.2f} at worst\n",
                                   series->name, sum / strides.last,
                                   std::ranges::min(series->points, {}, &Series::Point::y).y);
    }
  }
  return findings;
}

Findings hockney(const Program& kernels) {
  constexpr std::array<std::pair<const char*, int>, 6> presets{{{"cray1", 64},
                                                                {"xmp", 64},
                                                                {"ibm3090", 64},
                                                                {"cyber205", 64},
                                                                {"wtl3132", 32},
                                                                {"i860", 32}}};
  Findings findings{
      "MFLOPS            peak  in registers   z = x y: r_inf  n_half   z = s x + y: r_inf  "
      "n_half\n",
      {}};
  for (const auto& [preset, bits] : presets) {
    Machine machine(kernels, preset);
    const int elements = machine.register_elements(bits), repeats = 64;
    const double sustained =
        2.0 * 8 * elements * repeats / machine.cycles(fmt::format("peak{}", bits), repeats);
    findings.text += fmt::format("{:<9} FP{} {:>7.1f} {:>13.1f}", preset, bits,
                                 machine.config().peak_flops_per_cycle() * machine.mhz(),
                                 sustained * machine.mhz());
    Panel& panel =
        findings.panels.emplace_back(fmt::format("{}, FP{}", preset, bits), "n", "MFLOPS");
    // An odd step comes to all places within a strip.
    const Range lengths{1, std::max(400, 8 * elements), std::max(7, elements / 8 - 1)};
    for (const int flops : {1, 2}) {
      const std::string kernel = fmt::format("{}{}", flops == 1 ? "dyad" : "triad", bits);
      const Curve time = [&](int n) { return machine.cycles(kernel, n); };
      const Line line = least_squares(trace("", lengths, time).points);
      const double rate = flops * machine.mhz() / line.slope, half = line.intercept / line.slope;
      compare(
          panel, lengths, flops == 1 ? "z = x y" : "z = s x + y",
          [&](int n) { return flops * n * machine.mhz() / time(n); },
          fmt::format("r_inf n / (n + n_half), with {:.1f} and {:.0f}", rate, half),
          [&](int n) { return rate * n / (n + half); });
      findings.text += fmt::format("{:>{}.1f} {:>7.0f}", rate, flops == 1 ? 17 : 21, half);
    }
    findings.text += '\n';
  }
  return findings;
}

Findings amdahl(const Program& kernels) {
  constexpr int elements = 12'800;
  Panel panel{"z = s x + y, with a share P of its elements vectorized", "P, in percent",
              "times as fast"};
  std::string text;
  for (const char* preset : {"cray1", "xmp", "ibm3090"}) {
    Machine machine(kernels, preset);
    const auto time = [&](int percent) {
      const int vectorized = elements / 100 * percent;
      return machine.cycles("partly_vector", vectorized, elements - vectorized);
    };
    const double scalar = time(0), k = scalar / time(100);
    text += compare(
        panel, {0, 100, 4}, fmt::format("{}, k = {:.1f}", preset, k),
        [&](int percent) { return scalar / time(percent); }, "k / (k (1 - P) + P)",
        [&](int percent) { return k / (k * (1 - percent / 100.0) + percent / 100.0); });
  }
  return {text, {panel}};
}

}  // namespace

std::span<const Experiment> experiments() {
  static constexpr std::array<Experiment, 6> all{{{"pipeline", pipeline},
                                                  {"chaining", chaining},
                                                  {"sawtooth", sawtooth},
                                                  {"stride", stride},
                                                  {"hockney", hockney},
                                                  {"amdahl", amdahl}}};
  return all;
}

}  // namespace weft::classics
