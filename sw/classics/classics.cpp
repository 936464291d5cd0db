#include "sw/classics/classics.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "sw/classics/experiments.h"
#include "sw/formats/table.h"
#include "sw/jobs/compile.h"
#include "weft/output_file.h"
#include "weft/paths.h"

namespace weft::classics {
namespace {

// A row for each measured point, beside what the formula says of it.
std::string csv_of(const std::vector<formats::Panel>& panels) {
  formats::Table table{{"chart", "line", "x", "measured", "formula"}};
  for (const formats::Panel& panel : panels) {
    for (const formats::Series& series : panel.series) {
      size_t row = table.rows.size() - series.points.size();
      for (const auto& [x, y] : series.points) {
        const std::string figure = fmt::format("{:.6g}", y);
        if (series.is_formula) {
          table.rows[row++].back() = figure;
        } else {
          table.rows.push_back({panel.title, series.name, fmt::to_string(x), figure, ""});
        }
      }
    }
  }
  return table.csv();
}

}  // namespace

std::vector<std::string> experiment_names() {
  std::vector<std::string> names;
  for (const Experiment& experiment : experiments()) names.emplace_back(experiment.name);
  return names;
}

int run(const Options& options) {
  const Program kernels = jobs::program_of(paths::shared("sw/classics/kernels.S"));
  if (std::error_code error; !std::filesystem::create_directories(options.folder, error) && error) {
    throw std::system_error(error, "cannot make the folder " + options.folder);
  }
  const char* gap = "";
  for (const auto& [name, experiment] : experiments()) {
    if (!options.experiments.empty() && std::ranges::count(options.experiments, name) == 0)
      continue;
    const std::string stem = std::filesystem::path(options.folder) / name;
    OutputFile svg(stem + ".svg"), csv(stem + ".csv");
    const Findings findings = experiment(kernels);
    svg.stage(formats::plot(findings.panels));
    csv.stage(csv_of(findings.panels));
    svg.commit();
    csv.commit();
    fmt::print("{0}{1}: {2}.svg, {2}.csv\n{3}", std::exchange(gap, "\n"), name, stem,
               findings.text);
  }
  return 0;
}

}  // namespace weft::classics
