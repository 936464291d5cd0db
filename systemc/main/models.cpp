// weft-sim-iss: the instruction-set model or the timed model, serving the host's protocol.

#include <CLI/CLI.hpp>

#include "systemc/mesh/model_mesh.h"
#include "systemc/platform/iss_tile.h"
#include "systemc/platform/simulator.h"
#include "systemc/platform/timed_tile.h"

extern "C" int sc_main(int argc, char* argv[]) {
  CLI::App app("Simulates a Weft tile or mesh without its RTL. The weft command starts it.");
  std::vector<std::string> settings;
  app.add_option("KEY=VALUE", settings, "The configuration")->required();
  bool timed = false;
  app.add_flag("--timed", timed, "Count cycles as the RTL would");
  CLI11_PARSE(app, argc, argv);
  weft::Config config;
  for (const std::string& setting : settings) config.set(setting);
  config.validate();
  const auto make_tile = [&](const weft::Config& machine) -> std::unique_ptr<weft::HartTile> {
    if (timed) return std::make_unique<weft::TimedTile>(machine);
    return std::make_unique<weft::IssTile>(machine);
  };
  if (!config.has_node()) return weft::simulate(make_tile(config));
  return weft::simulate(std::make_unique<weft::ModelMesh>(config, make_tile));
}
