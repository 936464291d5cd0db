// The instructions that programs may be drawn from, sorted for drawing.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "toolchain/random/combination.h"

namespace weft::random {

struct Repertoire {
  using Family = std::vector<const Row*>;   // drawn as one, so that large families do not dominate
  using Lesson = std::vector<Combination>;  // a few with one vtype

  enum Group : uint8_t { Integer, Fp, Access, Control, Csr, Vset, VectorAccess, Vector, Groups };

  // Takes regular expressions for a whole mnemonic, which do not limit what sets up operands.
  // Throws std::invalid_argument if one is malformed, or if they leave no instruction.
  explicit Repertoire(bool portable, const std::string& include = ".*",
                      const std::string& exclude = "");

  // Programs leave out what the specification lets machines differ in, and write every result to
  // standard output.
  bool portable;

  std::vector<const Row*> rows;
  std::array<std::vector<Family>, Groups> groups;

  // Every legal combination once, in a fixed, shuffled order. Each seed's program takes up the
  // syllabus where the previous seed's left off.
  std::vector<Lesson> syllabus;
};

}  // namespace weft::random
