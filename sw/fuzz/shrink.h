// Delta debugging of a random program.
#pragma once

#include <functional>

#include "toolchain/random/program.h"

namespace weft::fuzz {

// Takes items, then lines and data, out of `program` for as long as it `still_fails`. If that
// throws, `program` is the smallest that was seen to fail.
void shrink(random::Program& program,
            const std::function<bool(const random::Program&)>& still_fails);

}  // namespace weft::fuzz
