// Tiny programs for the model, encoded from the instruction table.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <vector>

#include "weft/config.h"
#include "weft/isa.h"

namespace weft::test {

inline const Config small_machine{.name = "small", .lanes = 2, .vlen = 256, .memory = 64 << 10};
inline constexpr uint64_t data_address = memory_base + 0x1000;

inline constexpr int32_t unmasked = 1, masked = 0;
inline constexpr int32_t e8 = 0, e32 = 2 << 3, e64 = 3 << 3, m2 = 1, m4 = 2;

// The operands are in the order of the assembly.
inline uint32_t insn(isa::Op op, std::initializer_list<int32_t> operands = {}) {
  const isa::Instruction& row = isa::row_of(op);
  uint32_t word = row.match;
  size_t slot = 0;
  for (const int32_t value : operands) word |= row.operand_slots.at(slot++)->encode(value);
  return word;
}

// Turns the FP and vector units on and sets x10 to data_address, in `preamble_length` steps.
inline constexpr unsigned preamble_length = 3;
inline std::vector<uint32_t> after_preamble(std::initializer_list<uint32_t> body) {
  std::vector<uint32_t> program{insn(isa::Op::Auipc, {10, 1}), insn(isa::Op::Addi, {1, 0, -1}),
                                insn(isa::Op::Csrrs, {0, 0x300, 1})};
  program.insert(program.end(), body);
  return program;
}

template <class T>
std::span<const std::byte> bytes_of(const std::vector<T>& values) {
  return std::as_bytes(std::span(values));
}

}  // namespace weft::test
