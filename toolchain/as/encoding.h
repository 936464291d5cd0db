// What the instruction table implies for an assembler: operands' ranges, and compressed forms.
#pragma once

#include <optional>
#include <vector>

#include "mistake.h"
#include "weft/encode.h"

namespace weft::as {

bool fits(const isa::Operand& operand, int64_t value);

// The instruction bits for a value as the source has it. A mistake says what would fit.
uint32_t encode(const isa::Instruction& row, const isa::Operand& operand, int64_t value, Text text,
                const std::string& remedy = {});

// The compressed instruction that LLVM takes for a 32-bit one, if there is any.
std::optional<uint16_t> compress(const isa::Instruction& row, uint32_t word);

// The steps in which `li` makes a number. Each but the first has the register as its source too.
struct Step {
  isa::Op op;
  int32_t imm;
};
std::vector<Step> steps_for(int64_t value);

}  // namespace weft::as
