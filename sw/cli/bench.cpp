#include "bench.h"

#include <fmt/core.h>

#include "sw/bench/record.h"
#include "sw/bench/report.h"
#include "sw/bench/simulation.h"
#include "sw/bench/suites.h"
#include "sw/jobs/files.h"
#include "weft/output_file.h"

namespace weft::cli {

int bench(const BenchOptions& options) {
  using namespace weft::bench;
  const std::string& target = options.machine.target;
  if (options.simulation && (target != "rtl" || options.machine.check)) {
    throw Error("--simulation times each simulator alone: leave out --target and --check");
  }
  const DeviceOptions device = prepare_run(options.machine);
  if (device.config.tiles() > 1) {
    throw Error("the benchmarks are for one tile: run sw/examples/mesh to measure a mesh");
  }
  if (options.simulation) {
    time_simulators(device.config, std::filesystem::canonical("/proc/self/exe"), options.qemu);
    return 0;
  }

  jobs::check_outputs({options.json, options.svg, options.record}, {});
  jobs::check_outputs({options.json, options.svg}, {options.recorded});
  const auto recorded = options.recorded.empty() ? formats::Table() : read_record(options.recorded);

  Results results{target, device.config, {}};
  const std::string only = options.kernels.empty() ? options.suite : name_of(Suite::Library);
  int failures = 0;
  for (const Suite suite : {Suite::Compiled, Suite::Library}) {
    if (!only.empty() && only != name_of(suite)) continue;
    Table& table = results.tables.emplace_back(measure(suite, target, device, options.kernels));
    if (!options.recorded.empty()) hold_to(recorded, table);
    fmt::print("{}{}", results.tables.size() > 1 ? "\n" : "", as_text(results, table));
    std::fflush(stdout);
    for (const Row& row : table.rows) failures += row.failure.empty() ? 0 : 1;
  }

  if (!options.json.empty()) write_file(options.json, as_json(results));
  if (!options.svg.empty()) write_file(options.svg, as_svg(results));
  if (!options.record.empty() && failures == 0) write_file(options.record, record_of(results));
  if (failures != 0) fmt::print(stderr, "weft: {} of the rows failed\n", failures);
  return failures == 0 ? 0 : 1;
}

}  // namespace weft::cli
