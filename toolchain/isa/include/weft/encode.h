// From operands to an instruction's bits: the reverse of decode().
#pragma once

#include "weft/isa.h"

namespace weft::isa {

// The field of `decoded` that the operand fills.
inline int32_t value_of(const Operand& operand, const Decoded& decoded) {
  if (operand.roles & RoleRd) return decoded.rd;
  if (operand.roles & RoleRs1) return decoded.rs1;
  if (operand.roles & RoleRs2) return decoded.rs2;
  return operand.roles & RoleRs3 ? decoded.rs3 : decoded.imm;
}

// What does not fit is dropped, here and below.
inline uint32_t encode(const Instruction& row, const Decoded& operands) {
  uint32_t word = row.match;
  for (const Operand* operand : row.operands()) {
    word |= operand->encode(value_of(*operand, operands));
  }
  return word;
}

// In 32 bits.
inline uint32_t encode(const Decoded& decoded) { return encode(row_of(decoded.op), decoded); }

// `insn` with one operand replaced.
inline uint32_t with(uint32_t insn, const Operand& operand, int64_t value) {
  return (insn & ~operand.encode(operand.bias - 1)) | operand.encode(static_cast<int32_t>(value));
}

}  // namespace weft::isa
