// A random program under construction. It is a sequence of items: an instruction from the table,
// after whatever makes its operands safe and interesting.
//
// Items draw their registers from a few at a time. These are never drawn:
//   t3   the middle of the arena, which loads and stores aim at
//   t4   a loop's count
//   t5   how many more times the trap handler resumes
//   t6   scratch, also for the trap handler
//   s7   vl, while an item has changed it
//   s8   the constants
//   s9   the number of traps so far
//   s10  the monitor's mtvec
//   s11  sp
#pragma once

#include <fmt/core.h>

#include <array>
#include <optional>
#include <vector>

#include "testbench/random/dice.h"
#include "testbench/random/generator.h"
#include "weft/isa.h"
#include "weft/vector_layout.h"

namespace weft::random {

class Builder {
 public:
  explicit Builder(const Options& options);
  Program build();

 private:
  using Row = isa::Instruction;
  using Family = std::vector<const Row*>;  // drawn as one, so that large families do not dominate

  enum Group : uint8_t { Integer, Fp, Access, Control, Csr, Vset, VectorAccess, Vector, Groups };
  enum Table : uint8_t { Integers, Singles, Doubles, Tables };

  // Bytes at the end of memory that faulting stores may overwrite, and the program puts back.
  static constexpr int edge_bytes = 256;
  // Accesses start within this many bytes of the arena's middle.
  static constexpr int spread = 1024;

  struct VectorInstruction {
    isa::Decoded decoded;
    std::optional<isa::VectorLayout> layout;
  };

  // generator.cpp
  void choose_registers();
  const Row& draw(const std::vector<Family>& families);
  void item();
  void nested_items();
  void trap_item();

  // frame.cpp
  void prologue();
  void epilogue();
  void handlers();
  void data();
  void record(const isa::Decoded& decoded, const isa::Group& vd = {});

  // scalar_items.cpp
  uint32_t encode(const Row& row);
  void emit(uint32_t insn);
  void load_constant(isa::Kind kind, unsigned index, int fp_size);
  int64_t arena_offset(int size);
  void point(unsigned base, int size, int64_t displacement, bool faulting);
  void scalar_item(const Row& row);
  void access_item(const Row& row, bool faulting);
  void control_item(const Row& row);
  void csr_item(const Row& row);

  // vector_items.cpp
  unsigned draw_vector_register();
  isa::Vtype draw_vtype();
  void vset_item(const Row& row, isa::Vtype vtype);
  std::optional<VectorInstruction> draw_operands(const Row& row, bool legal, bool to_v0 = false);
  void make_mask();
  void refresh(const isa::Group& source, bool is_fp);
  void set_up_access(const VectorInstruction& vector, bool faulting);
  void set_up_arithmetic(const VectorInstruction& vector);
  void vector_item(const Row& row, bool faulting);

  template <class... Args>
  void line(fmt::format_string<Args...> format, Args&&... args) {
    program_.assembly += "  " + fmt::format(format, std::forward<Args>(args)...) + '\n';
  }

  static const Row& vsetvli() { return isa::row_of(isa::Op::Vsetvli); }

  // How far from its start an access may go, in either direction.
  [[nodiscard]] int64_t reach() const { return 4 * std::max<int64_t>(options_.vlen, 1024); }
  [[nodiscard]] int64_t arena_bytes() const { return 2 * (reach() + 2 * spread); }
  [[nodiscard]] int64_t table_bytes() const { return options_.vlen + 2 * spread; }

  Options options_;
  Dice dice_;
  Program program_;
  std::array<std::vector<Family>, Groups> groups_;
  std::vector<Group> weighted_groups_;
  std::vector<Family> mask_makers_;

  std::array<unsigned, 5> x_{}, f_{};  // the first four of each fit a compressed instruction
  std::array<unsigned, 6> v_{};
  isa::Vtype vtype_;
  int64_t longest_vl_ = 0;
  bool nested_ = false;  // under a branch, where an item must leave vtype and vl as they were
  unsigned items_ = 0;
  int64_t last_offset_ = 0;
  size_t log_bytes_ = 0;
};

// `insn` with one operand replaced.
inline uint32_t with(uint32_t insn, const isa::Operand& operand, int64_t value) {
  return (insn & ~operand.encode(operand.bias - 1)) | operand.encode(static_cast<int32_t>(value));
}

}  // namespace weft::random
