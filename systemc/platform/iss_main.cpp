// weft-sim-iss: the instruction-set model, serving the host's protocol.

#include <CLI/CLI.hpp>

#include "systemc/platform/iss_tile.h"
#include "systemc/platform/simulator.h"

extern "C" int sc_main(int argc, char* argv[]) {
  CLI::App app("Simulates a Weft tile with the instruction-set model. The weft command starts it.");
  weft::Config config;
  app.add_option("--lanes", config.lanes, "64-bit lanes")->required();
  app.add_option("--vlen", config.vlen, "Bits in a vector register")->required();
  app.add_option("--memory", config.memory, "Bytes of memory")->required();
  CLI11_PARSE(app, argc, argv);
  config.validate();
  return weft::simulate(std::make_unique<weft::IssTile>(config));
}
