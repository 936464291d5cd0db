#include "sw/debug/summary.h"

#include <fmt/format.h>

namespace weft::debug {
namespace {

constexpr size_t summary_rows = 5;

std::string place_rows(std::string_view title, std::span<const Profile::Place> places,
                       uint64_t cycles) {
  std::string text;
  for (const auto& [name, source, tally] : places.first(std::min(places.size(), summary_rows))) {
    if (100 * tally.cycles < cycles) break;
    text += fmt::format("{:>8}  {}\n", share_text(tally.cycles, cycles),
                        printable(source.empty() ? name : fmt::format("{}  {}", name, source)));
  }
  return text.empty() ? "" : fmt::format("{}:\n{}", title, text);
}

}  // namespace

std::string headline(const Tally& total, const Config& config) {
  return fmt::format("{} cycles, {:.2f} flops a cycle: {} of the FP64 peak of {}",
                     count_text(total.cycles), ratio(total.flops, total.cycles),
                     share_text(total.flops, config.peak_flops_per_cycle() * total.cycles),
                     config.peak_flops_per_cycle());
}

std::string summary(const Tally& total, const Config& config,
                    std::span<const Profile::Place> functions,
                    std::span<const Profile::Place> lines) {
  std::string text =
      fmt::format("{}\n{:>8}  {}\n", headline(total, config),
                  share_text(total.fp_busy, total.cycles), stall_name(Sample::fp_busy));
  const std::vector<uint8_t> causes = total.causes();
  for (const uint8_t stall : causes) {
    text += fmt::format("{:>8}  {:<14} {}\n", share_text(total.stalls[stall], total.cycles),
                        stall_name(stall), registers::stalls[stall].description);
  }
  text +=
      place_rows("functions", functions, total.cycles) + place_rows("lines", lines, total.cycles);
  if (!causes.empty() && total.stalls[causes[0]] > total.fp_busy / 4) {
    text += fmt::format("try: {}\n", registers::stalls[causes[0]].remedy);
  }
  return text;
}

}  // namespace weft::debug
