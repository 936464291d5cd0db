// weft-sim-rtl: one configuration of the Verilated RTL, serving the host's protocol.

#include <CLI/CLI.hpp>

#include "systemc/platform/simulator.h"
#include "systemc/rtl/rtl_mesh.h"

extern "C" int sc_main(int argc, char* argv[]) {
  CLI::App app("Simulates a Weft tile with its RTL. The weft command starts it.");
  bool check = false;
  uint64_t seed = 0;
  std::string events;
  auto* checking =
      app.add_flag("--check", check, "Compare with the instruction-set model in lockstep");
  app.add_option("--seed", seed, "Chooses the stalls, and the state at power-up. 0 never stalls");
  app.add_option("--events", events, "Log each instruction to this file")->needs(checking);
  std::vector<std::string> settings;
  app.add_option("KEY=VALUE", settings, "The configuration, if the tile was built with a node");
  CLI11_PARSE(app, argc, argv);
  if (!settings.empty()) {
    weft::Config config;
    for (const std::string& setting : settings) config.set(setting);
    config.validate();
    return weft::simulate(std::make_unique<weft::RtlMesh>(config, check, seed));
  }
  auto tile = std::make_unique<weft::RtlTile>(weft::TilePins::create(seed), check, seed);
  if (!events.empty()) tile->log_events(events);
  return weft::simulate(std::move(tile));
}
