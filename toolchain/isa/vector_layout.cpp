#include "weft/vector_layout.h"

#include <algorithm>
#include <bit>

namespace weft::isa {
namespace {

Group group(unsigned first, int eew, int emul) {
  return {first, 1U << std::max(emul, 0), eew, emul};
}

// A group with as many elements as vtype gives.
Group elements(unsigned first, int eew, Vtype vtype) {
  return group(first, eew, eew - vtype.sew() + vtype.lmul());
}

Group shaped(unsigned first, Shape shape, Vtype vtype) {
  const int sew = vtype.sew();
  switch (shape) {
    case Shape::None: break;
    case Shape::Sew: return elements(first, sew, vtype);
    case Shape::Wide: return elements(first, sew + 1, vtype);
    case Shape::Half: return elements(first, sew - 1, vtype);
    case Shape::Quarter: return elements(first, sew - 2, vtype);
    case Shape::Eighth: return elements(first, sew - 3, vtype);
    case Shape::Eew16: return elements(first, 1, vtype);
    case Shape::Mask: return group(first, Group::mask_eew, 0);
    case Shape::First: return group(first, sew, 0);
    case Shape::FirstWide: return group(first, sew + 1, 0);
  }
  return {};
}

bool fits(const Group& operand, Shape shape) {
  if (operand.registers == 0 || shape == Shape::Mask) return true;
  return operand.eew >= 0 && operand.eew <= 3 && operand.emul >= -3 && operand.registers <= 8 &&
         operand.first % (1U << std::max(operand.emul, 0)) == 0 &&
         operand.first + operand.registers <= 32;
}

// Operands of two widths may overlap only so that no element is overwritten before it is read.
bool may_write(const Group& vd, const Group& source) {
  if (!vd.overlaps(source) || vd.eew == source.eew) return true;
  if (vd.eew < source.eew) return vd.first == source.first;
  return source.emul >= 0 && vd.first + vd.registers == source.first + source.registers;
}

// There is no FP16, so at SEW 16 only the conversions between int16 and FP32 remain.
int least_fp_sew(Op op) {
  switch (op) {
    case Op::VfwcvtFXuV:
    case Op::VfwcvtFXV:
    case Op::VfncvtXuFW:
    case Op::VfncvtXFW:
    case Op::VfncvtRtzXuFW:
    case Op::VfncvtRtzXFW: return 1;
    default: return 2;
  }
}

bool lay_out_access(const Decoded& decoded, Vtype vtype, VectorLayout& layout) {
  const Instruction& row = *decoded.row;
  const unsigned data = row.is_vector_store() ? decoded.rs3 : decoded.rd;
  const int width = width_field(decoded.insn);
  switch (row.stem) {
    case Stem::Vlr:
    case Stem::Vsr:
      layout.vd = group(data, width, std::countr_zero(fields_of(decoded.insn)));
      return fits(layout.vd, Shape::Sew);
    case Stem::Vlm:
    case Stem::Vsm: layout.vd = group(data, 0, 0); return true;
    default: break;
  }

  const bool indexed = row.vs2 != Shape::None;
  if (indexed) layout.vs2 = elements(decoded.rs2, width, vtype);
  layout.fields = fields_of(decoded.insn);
  layout.vd = elements(data, indexed ? vtype.sew() : width, vtype);
  layout.vd.registers *= layout.fields;
  if (!fits(layout.vd, Shape::Sew) || !fits(layout.vs2, Shape::Sew)) return false;
  if (row.is_vector_store()) return true;
  if (layout.vd.overlaps(layout.v0)) return false;
  return layout.fields > 1 ? !layout.vd.overlaps(layout.vs2) : may_write(layout.vd, layout.vs2);
}

bool lay_out_arithmetic(const Decoded& decoded, Vtype vtype, VectorLayout& layout) {
  const Instruction& row = *decoded.row;
  if (row.stem == Stem::Vmvr) {
    const int emul = std::bit_width(decoded.insn >> 15 & 7);
    layout.vd = group(decoded.rd, vtype.sew(), emul);
    layout.vs2 = group(decoded.rs2, vtype.sew(), emul);
  } else {
    layout.vd = shaped(decoded.rd, row.vd, vtype);
    layout.vs2 = shaped(decoded.rs2, row.vs2, vtype);
    layout.vs1 = shaped(decoded.rs1, row.vs1, vtype);
  }
  const Group& vd = layout.vd;
  if (!fits(vd, row.vd) || !fits(layout.vs2, row.vs2) || !fits(layout.vs1, row.vs1)) return false;
  if (row.is_vector_fp && vtype.sew() < least_fp_sew(row.op)) return false;
  if (row.vd == Shape::First || row.vd == Shape::FirstWide) return true;
  if (row.no_overlap) {
    return !vd.overlaps(layout.vs2) && !vd.overlaps(layout.vs1) && !vd.overlaps(layout.v0);
  }
  if (row.vd != Shape::Mask && vd.overlaps(layout.v0)) return false;
  return may_write(vd, layout.vs2) && may_write(vd, layout.vs1);
}

}  // namespace

std::optional<VectorLayout> vector_layout(const Decoded& decoded, Vtype vtype) {
  const Instruction& row = *decoded.row;
  if (vtype.vill() && row.stem != Stem::Vlr && row.stem != Stem::Vsr) return {};
  VectorLayout layout;
  if (!(decoded.insn >> 25 & 1)) layout.v0 = shaped(0, Shape::Mask, vtype);
  const bool legal = row.is_vector_load() || row.is_vector_store()
                         ? lay_out_access(decoded, vtype, layout)
                         : lay_out_arithmetic(decoded, vtype, layout);
  return legal ? std::optional(layout) : std::nullopt;
}

}  // namespace weft::isa
