// The C++ end of the probes, weft_scalar_probe.sv and weft_vector_probe.sv.
#pragma once

#include "weft/lockstep.h"

namespace weft {

// Names the receiver of the DPI calls that follow. Call it before evaluating a model.
void send_probes_to(Lockstep* lockstep);

}  // namespace weft
