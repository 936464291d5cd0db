// A random program under construction. It is a sequence of items: an instruction from the table,
// after whatever makes its operands safe and interesting.
//
// Items draw their registers from a few at a time. These are never drawn:
//   gp, tp      the trap handlers' scratch
//   t3          the middle of the arena, which loads and stores aim at
//   t4          a loop's count
//   t5          how many more times the trap handler resumes
//   t6          scratch
//   s5, s6, s8  the tables of singles, doubles and integers; the scalars lie just below s8
//   s7          more scratch
//   s9          the number of traps
//   s10         the monitor's mtvec
//   s11         sp, while an item has changed it
#pragma once

#include <fmt/core.h>

#include <array>
#include <map>
#include <optional>
#include <vector>

#include "toolchain/random/dice.h"
#include "toolchain/random/generator.h"
#include "weft/encode.h"

namespace weft::random {

class Builder {
 public:
  Builder(const Repertoire& repertoire, const Options& options);
  Program build();

 private:
  using Family = Repertoire::Family;
  using Group = Repertoire::Group;
  using enum Repertoire::Group;

  enum Table : uint8_t { Arena, Scalars, Integers, Singles, Doubles };

  // Bytes at the end of memory that faulting stores may overwrite, and the program puts back.
  static constexpr int edge_bytes = 256;
  // Accesses start within this many bytes of the arena's middle.
  static constexpr int spread = 1024;
  // What one addi reaches.
  static constexpr int table_starts = 2048;
  // Of a pc, those that the branch predictor tells apart.
  static constexpr int predictor_address_bits = 14;
  // As an AVL.
  static constexpr int64_t keep_vl = -1;

  // What is asked of a vector item beyond its instruction.
  struct Wish {
    std::optional<bool> masked{};
    bool to_v0 = false;
    bool chained = false;  // it reads the last vector result, if it can
    bool at_once = false;  // no vector instruction sets it up, unless it needs indices
    bool certain = false;  // it works on at least one element
    bool faulting = false;
  };

  struct VectorInstruction {
    isa::Decoded decoded;
    isa::VectorLayout layout;
  };

  // What a stretch of the program favours.
  struct Phase {
    std::vector<Group> groups;              // each as often as it is to be drawn
    std::vector<const Family*> favourites;  // of vector instructions
    int refresh_percent = 0;
    int flags_percent = 0;
    int masked_percent = 0;
  };

  // generator.cpp
  void start_phase();
  void start_item() { item_ = ++items_; }
  const Row& draw(const std::vector<Family>& families);
  const Row* draw(Class wanted);
  void item();
  void nested_items();
  void random_vector_item(Group group);
  void lesson(const Repertoire::Lesson& combinations);

  // frame.cpp
  void data();
  void prologue();
  void epilogue();
  void record(const isa::Decoded& decoded, const isa::Group& vd = {});

  // hazard_items.cpp
  void follow(Class wanted, const Wish& wish);
  void partly_used_accumulator();
  void scalar_burst();
  void hazard_items();

  // trap_items.cpp
  void install_handler();
  void remove_handler();
  void handlers();
  void harmless_instruction();
  void vill_item();
  void illegal_operands_item();
  void trap_item();

  // interrupt_items.cpp
  void interrupt_handler();
  void enable_interrupts();
  void interrupt_item();

  // scalar_items.cpp
  uint32_t encode(const Row& row);
  void emit(uint32_t insn);
  void load_constant(isa::Kind kind, unsigned index, int size);
  int64_t arena_offset(int size);
  void point(unsigned base, int size, int64_t displacement, bool faulting);
  void mislead_predictor(int percent);
  void read_flags(const Row& row);
  void scalar_item(const Row& row, bool at_once = false);
  void access_item(const Row& row, bool faulting);
  void call_item(int depth);
  void patch_item();
  void control_item(const Row& row);
  void csr_item(const Row& row);

  // vector_length.cpp
  isa::Vtype draw_vtype();
  int64_t draw_avl(isa::Vtype vtype);
  [[nodiscard]] int64_t beats(const Combination& combination, int64_t vl) const;
  bool affordable(int64_t beats);
  void vset_item(const Row& row, isa::Vtype vtype, int64_t avl);
  void random_vset_item(const Row& row);
  void change_vtype(isa::Vtype vtype) { vset_item(vsetvli(), vtype, draw_avl(vtype)); }

  // vector_items.cpp
  std::optional<VectorInstruction> draw_operands(const Row& row, const Wish& wish);
  void make_mask(const Wish& wish);
  void refresh(const isa::Group& source, bool is_fp);
  int64_t set_up_indices(const VectorInstruction& vector, bool strays);
  void set_up_stride(const VectorInstruction& vector, bool faulting, bool strays);
  void set_up_access(const VectorInstruction& vector, const Wish& wish);
  void set_up_arithmetic(const VectorInstruction& vector, const Wish& wish);
  void vector_item(const Row& row, const Wish& wish);

  template <class... Args>
  void line(fmt::format_string<Args...> format, Args&&... args) {
    program_.lines.push_back({fmt::format(format, std::forward<Args>(args)...), item_});
  }
  void fix_last_line() { program_.lines.back().fixed = true; }

  static const Row& vsetvli() { return isa::row_of(isa::Op::Vsetvli); }

  [[nodiscard]] bool has_decoys() const { return !portable_ && options_.machine.memory >= 1 << 20; }
  [[nodiscard]] int64_t vlen() const { return options_.machine.vlen; }
  [[nodiscard]] int64_t memory_end() const {
    return static_cast<int64_t>(memory_base + options_.machine.memory);
  }
  // How far from its start an access may go, in either direction.
  [[nodiscard]] int64_t reach() const { return std::max<int64_t>(2 * vlen(), 4096); }
  // No access reaches the last few hundred bytes, which are the stack.
  [[nodiscard]] int64_t arena_bytes() const { return 2 * (reach() + 2 * spread); }

  const Repertoire& repertoire_;
  const bool portable_;
  Options options_;
  Dice dice_;
  Program program_;
  std::map<Class, Family> classes_;
  Phase phase_;

  std::array<unsigned, 5> x_{}, f_{};  // the first four of each fit a compressed instruction
  std::array<unsigned, 6> v_{};
  isa::Vtype vtype_;
  int64_t vl_ = 0;  // or less, after a fault-only-first load
  isa::Group last_result_;
  bool nested_ = false;  // under a branch, where an item must leave vtype and vl as they were
  unsigned items_ = 0;
  unsigned item_ = 0;  // that new lines belong to
  int64_t last_offset_ = 0;
  size_t log_bytes_ = 0;
};

}  // namespace weft::random
