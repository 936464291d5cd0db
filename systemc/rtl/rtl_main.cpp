// weft-sim-rtl: one configuration of the Verilated RTL, serving the host's protocol.

#include <CLI/CLI.hpp>

#include "systemc/platform/simulator.h"
#include "systemc/rtl/rtl_tile.h"

extern "C" int sc_main(int argc, char* argv[]) {
  CLI::App app("Simulates a Weft tile with its RTL. The weft command starts it.");
  bool check = false;
  uint32_t seed = 0;
  app.add_flag("--check", check, "Compare with the instruction-set model in lockstep");
  app.add_option("--seed", seed, "Chooses the contents of RAM and of state that has no reset");
  CLI11_PARSE(app, argc, argv);
  return weft::simulate(std::make_unique<weft::RtlTile>(weft::TilePins::create(seed), check));
}
