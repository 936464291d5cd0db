#include <CLI/CLI.hpp>
#include <iostream>

#include "testbench/random/generator.h"

int main(int argc, char** argv) {
  weft::random::Options options;
  CLI::App app("Prints a random assembly program, for `weft run --check`");
  app.option_defaults()->always_capture_default();
  app.add_option("--seed", options.seed);
  app.add_option("--length", options.length, "Random instructions")->check(CLI::Range(1, 50'000));
  app.add_option("--include", options.include, "Regular expression for the mnemonics to draw");
  app.add_option("--exclude", options.exclude, "The same, for those to leave out");
  app.add_flag("--traps", options.traps, "Add faults and illegal instructions");
  app.add_flag("--portable", options.portable,
               "Print every result, and use only what all machines of this VLEN agree on");
  app.add_option("--vlen", options.vlen, "The longest VLEN that the program may meet")
      ->check(CLI::IsMember({128, 256, 512, 1024, 2048, 4096, 8192, 16384}));
  app.add_option("--memory", options.memory, "The machine's memory, which --traps needs")
      ->transform(CLI::AsSizeValue(false));
  CLI11_PARSE(app, argc, argv);
  try {
    std::cout << weft::random::generate(options).assembly;
  } catch (const std::invalid_argument& error) {
    std::cerr << "weft-random: " << error.what() << '\n';
    return 2;
  }
}
