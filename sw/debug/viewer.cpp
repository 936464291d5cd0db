#include "sw/debug/viewer.h"

#include <unistd.h>

#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <system_error>

#include "sw/debug/vcd.h"
#include "weft/errors.h"

namespace weft::debug {

int view_wave(const std::string& wave) {
  wave_format(wave);
  if (access(wave.c_str(), R_OK) != 0) {
    throw Error("cannot read " + wave + ": " + std::strerror(errno) +
                "\nnote: 'weft run --wave FILE' makes a wave");
  }
  // GTKWave would print its usage, and exit with 0.
  if (std::getenv("DISPLAY") == nullptr && std::getenv("WAYLAND_DISPLAY") == nullptr) {
    throw Error(
        "GTKWave needs a screen, and DISPLAY is not set\nnote: log in with ssh -X, or copy " +
        wave + " and the .gtkw file beside it to a desktop");
  }
  // The tree of signals is hidden where the layout has them all.
  Process::Command command{"gtkwave", "--dump=" + wave};
  if (std::filesystem::exists(layout_file(wave))) {
    command.insert(command.end(), {"--save=" + layout_file(wave), "--rcvar=hide_sst 1"});
  }
  try {
    return Process(command).wait();
  } catch (const std::system_error& error) {
    throw Error(std::string(error.what()) + "\nnote: install the package gtkwave");
  }
}

}  // namespace weft::debug
