// What "auto" stands for in a configuration: the RTL's own choice for as many lanes.
#pragma once

#include "weft/config.h"

namespace weft {

inline Config without_auto(Config config) {
  const bool is_small = config.lanes == 1;
  if (config.issue == 0) config.issue = is_small ? 1 : 2;
  if (config.fp_window == 0) config.fp_window = is_small ? 1 : 4;
  if (config.scalar_fpu == ScalarFpu::Auto) {
    config.scalar_fpu = is_small ? ScalarFpu::Shared : ScalarFpu::Own;
  }
  return config;
}

// The instructions that the vector FP unit holds, or one of the other vector units.
inline unsigned vector_slots(const Config& config, bool of_fp_unit) {
  if (config.queue != 0) return config.queue;
  return of_fp_unit || config.lanes > 1 ? 4 : 2;
}

// The entries of the scalar core's FP queue.
inline unsigned fp_queue_depth(const Config& config) {
  return without_auto(config).fp_window > 1 ? 32 : 16;
}

}  // namespace weft
