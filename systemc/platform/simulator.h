// The body of a simulator process.
#pragma once

#include <memory>

#include "systemc/platform/tile_model.h"

namespace weft {

// Serves the host on protocol::simulator_fd until it closes the link. Returns the exit code.
int simulate(std::unique_ptr<TileModel> model);

}  // namespace weft
