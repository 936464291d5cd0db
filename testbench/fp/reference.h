// RISC-V floating-point semantics on top of MPFR.
#pragma once

#include "testbench/fp/operation.h"

namespace weft::fp {

// The right result for one element. Operand bits above the element's width are ignored.
Result reference(const Control& control, const Operands& operands);

}  // namespace weft::fp
