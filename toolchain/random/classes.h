// Classes of instructions that the generator aims at and coverage looks for.
#pragma once

#include <algorithm>
#include <initializer_list>

#include "weft/isa.h"

namespace weft::random {

using Row = isa::Instruction;
using Class = bool (*)(const Row&);

inline bool has(const Row& row, isa::Kind kind) {
  return std::ranges::any_of(row.operands(), [=](auto* operand) { return operand->kind == kind; });
}

inline bool is_one_of(const Row& row, std::initializer_list<isa::Stem> stems) {
  return std::ranges::find(stems, row.stem) != stems.end();
}

namespace is {

using enum isa::Stem;

inline bool vset(const Row& row) { return row.mnemonic.starts_with("vset"); }
inline bool scalar_access(const Row& row) {
  return !row.is_vector() && row.syntax.ends_with(')') && row.op != isa::Op::Jalr;
}
inline bool scalar_load(const Row& row) { return scalar_access(row) && !row.operand(isa::RoleRs2); }
inline bool scalar_store(const Row& row) { return scalar_access(row) && !row.operand(isa::RoleRd); }

inline bool load(const Row& row) { return row.is_vector_load(); }
inline bool store(const Row& row) { return row.is_vector_store(); }
inline bool access(const Row& row) { return load(row) || store(row); }
inline bool whole_register(const Row& row) { return is_one_of(row, {Vlr, Vsr, Vmvr}); }
inline bool segment(const Row& row) {
  return access(row) && !whole_register(row) && isa::fields_of(row.match) > 1;
}
inline bool unit_stride(const Row& row) { return is_one_of(row, {Vle, Vse}) && !segment(row); }
inline bool unit_load(const Row& row) { return unit_stride(row) && load(row); }
inline bool unit_store(const Row& row) { return unit_stride(row) && store(row); }
inline bool strided(const Row& row) { return is_one_of(row, {Vlse, Vsse}); }
inline bool indexed(const Row& row) { return access(row) && row.vs2 != isa::Shape::None; }

inline bool arithmetic(const Row& row) { return row.is_vector() && !access(row); }
inline bool maskable(const Row& row) { return has(row, isa::Kind::Mask); }
inline bool mask_maker(const Row& row) { return row.vd == isa::Shape::Mask || row.stem == Vlm; }
inline bool compare(const Row& row) {
  return row.vd == isa::Shape::Mask && row.vs2 == isa::Shape::Sew && maskable(row);
}
inline bool mask_count(const Row& row) { return is_one_of(row, {Vcpop, Vfirst}); }
inline bool reduction(const Row& row) { return row.mnemonic.ends_with(".vs"); }
inline bool slide(const Row& row) {
  return is_one_of(row, {Vslideup, Vslidedown, Vslide1up, Vslide1down, Vfslide1up, Vfslide1down});
}
inline bool compress(const Row& row) { return row.stem == Vcompress; }
inline bool multiply(const Row& row) {
  return (arithmetic(row) && row.reads_vd) ||
         is_one_of(row,
                   {Vmul, Vmulh, Vmulhu, Vmulhsu, Vsmul, Vwmul, Vwmulu, Vwmulsu, Vfmul, Vfwmul});
}
inline bool integer_divide(const Row& row) { return is_one_of(row, {Vdiv, Vdivu, Vrem, Vremu}); }
inline bool fixed_point_rounding(const Row& row) {
  return is_one_of(row, {Vaadd, Vaaddu, Vasub, Vasubu, Vsmul, Vssrl, Vssra, Vnclip, Vnclipu});
}
inline bool saturating(const Row& row) {
  return is_one_of(row, {Vsadd, Vsaddu, Vssub, Vssubu, Vsmul, Vnclip, Vnclipu});
}
inline bool fp(const Row& row) { return row.is_vector_fp; }
inline bool fp_divide(const Row& row) { return is_one_of(row, {Vfdiv, Vfrdiv}); }
inline bool square_root(const Row& row) { return row.stem == Vfsqrt; }
inline bool conversion(const Row& row) { return is_one_of(row, {Vfcvt, Vfwcvt, Vfncvt}); }

}  // namespace is
}  // namespace weft::random
