#include "config.h"

#include <fmt/format.h>

#include "sw/driver/simulator_cache.h"
#include "weft/config.h"
#include "weft/output_file.h"
#include "weft/read_file.h"

namespace weft::cli {
namespace {

Config chosen_config(const ConfigOptions& options) {
  Config config = Config::load(options.config);
  for (const std::string& setting : options.settings) config.set(setting);
  config.validate();
  return config;
}

}  // namespace

int print_config(const ConfigOptions& options) {
  const Config config = chosen_config(options);
  if (options.macros) {
    fmt::print("{}\n", fmt::join(config.macros(), "\n"));
  } else {
    fmt::print("{}", config.toml(options.all));
  }
  return 0;
}

int build_config(const ConfigOptions& options) {
  const Config config = chosen_config(options);
  if (options.object.empty()) {
    fmt::print("{}\n", build_rtl(config).string());
  } else {
    const OutputFile writable(options.object);
    write_file(options.object, read_file(build_rtl(config) / "tile.o"));
  }
  return 0;
}

}  // namespace weft::cli
