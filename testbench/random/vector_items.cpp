// Items of the vector instructions.
#include <algorithm>
#include <utility>

#include "testbench/random/builder.h"

namespace weft::random {

using isa::Kind;
using isa::Op;
using isa::Shape;
using isa::Stem;
using isa::x_name;

namespace {

// The specification reserves this, and machines differ on it.
bool reads_a_register_at_two_widths(const isa::Instruction& row, const isa::VectorLayout& layout) {
  const isa::Group vd = row.reads_vd || row.is_vector_store() ? layout.vd : isa::Group{};
  const std::array sources{vd, layout.vs2, layout.vs1, layout.v0};
  return std::ranges::any_of(sources, [&](const isa::Group& a) {
    return std::ranges::any_of(sources, [&](auto& b) { return a.overlaps(b) && a.eew != b.eew; });
  });
}

}  // namespace

// One of the few, or the start of a group that holds it.
unsigned Builder::draw_vector_register() {
  const unsigned index = dice_.pick(v_);
  const int64_t size = dice_.below(4);
  return index >> size << size;
}

isa::Vtype Builder::draw_vtype() {
  isa::Vtype vtype;
  while (vtype.vill()) {
    const int64_t sew = dice_.one_of({0, 1, 2, 2, 3, 3});
    const int64_t lmul = dice_.one_of({0, 0, 0, 1, 1, 1, 2, 2, 3, 5, 6, 7, 7});
    vtype = isa::Vtype::from(dice_.below(4) << 6 | sew << 3 | lmul);
  }
  return vtype;
}

void Builder::vset_item(const Row& row, isa::Vtype vtype) {
  uint32_t insn = encode(row);
  const isa::Operand& rd = *row.operand(isa::RoleRd);
  const isa::Operand& avl = *row.operand(isa::RoleRs1);
  const int64_t vlmax = vtype.vlmax(options_.vlen);
  const unsigned length = x_[dice_.below(4)];
  int64_t wanted = dice_.one_of({0, 1, 1, 2, 31, 31, 31, 31, 31, 31});
  if (wanted == 31) wanted = dice_.between(2, 31);

  const bool same_ratio = !vtype_.vill() && vtype_.vlmax(options_.vlen) == vlmax;
  if (row.op == Op::Vsetivli) {
    insn = with(insn, avl, wanted);
  } else if (const int64_t roll = dice_.below(10); roll < 2) {
    wanted = vlmax;
    insn = with(with(insn, avl, 0), rd, length);
  } else if (roll < 3 && !vtype_.vill() && (same_ratio || !options_.portable)) {
    wanted = longest_vl_;
    insn = with(with(insn, avl, 0), rd, 0);
  } else if (roll < 5) {
    wanted = vlmax;  // within two of VLMAX, which only the running program knows
    line("vsetvli {}, zero, {}", x_name(length), isa::vtype_name(vtype.bits));
    line("addi {0}, {0}, {1}", x_name(length), dice_.between(-2, 2));
    insn = with(insn, avl, length);
  } else {
    if (roll < 8) wanted = dice_.between(3, std::clamp<int64_t>(vlmax, 4, 200));
    line("li {}, {}", x_name(length), wanted);
    insn = with(insn, avl, length);
  }

  if (row.op == Op::Vsetvl) {
    line("li {}, {}", x_name(x_[4]), vtype.bits);
    insn = with(insn, *row.operand(isa::RoleRs2), x_[4]);
  } else {
    insn = with(insn, *row.operand(isa::RoleImm), static_cast<int64_t>(vtype.bits));
  }
  line("{}", isa::disassemble(insn));
  vtype_ = vtype;
  longest_vl_ = std::min(wanted, vlmax);
  record(isa::decode(insn));
}

// Nothing if many draws find no registers that are legal (or illegal) under the present vtype.
std::optional<Builder::VectorInstruction> Builder::draw_operands(const Row& row, bool legal,
                                                                 bool to_v0) {
  for (int attempt = 0; attempt < 100; ++attempt) {
    uint32_t insn = encode(row);
    if (to_v0) insn = with(insn, *row.operand(isa::RoleRd), 0);
    const isa::Decoded decoded = isa::decode(insn);
    const auto layout = isa::vector_layout(decoded, vtype_);
    if (layout.has_value() != legal) continue;
    if (layout && reads_a_register_at_two_widths(row, *layout)) continue;
    if ((row.is_vector_load() || row.is_vector_store()) && decoded.rs1 == 0) continue;
    return VectorInstruction{decoded, layout};
  }
  return {};
}

void Builder::make_mask() {
  if (mask_makers_.empty()) return;
  const Row& row = draw(mask_makers_);
  const auto vector = draw_operands(row, true, true);
  if (!vector) return;
  row.is_vector_load() ? set_up_access(*vector, false) : set_up_arithmetic(*vector);
  emit(vector->decoded.insn);
  record(vector->decoded, vector->layout->vd);
}

// Results soon decay to zeros and NaNs, so sources are often loaded anew.
void Builder::refresh(const isa::Group& source, bool is_fp) {
  const int64_t table = is_fp && source.eew >= 2 ? source.eew - 1 : Integers;
  const int64_t offset = dice_.below(2 * spread >> source.eew) << source.eew;
  line("li t6, {}; add t6, t6, s8", table * table_bytes() + offset);
  line("vle{}.v v{}, (t6)", 8 << source.eew, source.first);
}

void Builder::set_up_access(const VectorInstruction& vector, bool faulting) {
  const isa::Decoded& decoded = vector.decoded;
  const isa::VectorLayout& layout = *vector.layout;
  const int size = layout.vd.eew;
  const bool strided = decoded.row->stem == Stem::Vlse || decoded.row->stem == Stem::Vsse;
  const isa::Group& index = layout.vs2;
  // Either the base is bad, or the way from it.
  const bool strays = faulting && (strided || index.registers) && dice_.percent(60);

  if (index.registers) {
    int64_t bits = dice_.one_of({0x1f, 0xff, 0xff, 0xfff}) >> size << size;
    if (strays) bits |= index.eew >= 2 ? dice_.one_of({1, 1LL << 31, INT64_MIN}) : 1;
    line("vsetvli zero, zero, {}", isa::vtype_name(index.eew << 3 | (index.emul & 7)));
    if (dice_.percent(60)) refresh(index, false);
    line("li t6, {0}; vand.vx v{1}, v{1}, t6", bits, index.first);
    line("vsetvli zero, zero, {}", isa::vtype_name(vtype_.bits));
  }
  if (strided && decoded.rs2 != 0) {
    const int64_t most = reach() / std::max<int64_t>(longest_vl_, 1) >> size;
    int64_t stride = dice_.percent(30) ? 1 << dice_.below(10) : dice_.between(0, 11);
    stride = std::min(stride, most) << size;
    // A faulting access may start at the end of memory, below which lies the monitor.
    if (!faulting && dice_.percent(30)) stride = -stride;
    if (strays) stride = dice_.one_of({stride + 1, 1LL << 32, INT64_MIN, -(1LL << 31)});
    line("li {}, {}", x_name(decoded.rs2), stride);
  }
  point(decoded.rs1, size, 0, faulting && !strays);
}

void Builder::set_up_arithmetic(const VectorInstruction& vector) {
  const Row& row = *vector.decoded.row;
  const isa::VectorLayout& layout = *vector.layout;
  const auto maybe_refresh = [&](const isa::Group& source, Shape shape) {
    const bool has_vl_elements = shape != Shape::None && shape != Shape::Mask &&
                                 shape != Shape::First && shape != Shape::FirstWide &&
                                 row.stem != Stem::Vmvr;
    if (has_vl_elements && dice_.percent(options_.portable ? 70 : 30)) {
      refresh(source, row.is_vector_fp && dice_.percent(90));
    }
  };
  maybe_refresh(layout.vs2, row.vs2);
  maybe_refresh(layout.vs1, row.vs1);
  if (row.reads_vd) maybe_refresh(layout.vd, row.vd);

  const isa::Operand* scalar = row.operand(isa::RoleRs1);
  if (!scalar || scalar->kind == Kind::V || dice_.percent(30)) return;
  const bool is_position =
      row.stem == Stem::Vslideup || row.stem == Stem::Vslidedown || row.stem == Stem::Vrgather;
  if (is_position && vector.decoded.rs1 != 0) {
    line("li {}, {}", x_name(vector.decoded.rs1),
         dice_.below(dice_.percent(50) ? 10 : longest_vl_ + 2));
  } else {
    load_constant(scalar->kind, vector.decoded.rs1, vtype_.sew());
  }
}

void Builder::vector_item(const Row& row, bool faulting) {
  // Mostly keep vtype, and with it the hazards, but give rare forms their turn.
  std::optional<VectorInstruction> vector = draw_operands(row, true);
  if (!nested_ && (!vector || dice_.percent(5))) {
    const isa::Vtype old = vtype_;
    vector.reset();
    for (int attempt = 0; attempt < 100 && !vector; ++attempt) {
      vtype_ = draw_vtype();
      vector = draw_operands(row, true);
    }
    const isa::Vtype wanted = std::exchange(vtype_, old);
    if (vector) vset_item(vsetvli(), wanted);
  }
  if (!vector) return;
  const isa::Decoded& decoded = vector->decoded;
  const bool is_access = row.is_vector_load() || row.is_vector_store();
  // One register cannot be both base and stride.
  if (row.vs2 == Shape::None && is_access && decoded.rs1 == decoded.rs2) return;

  if (vector->layout->v0.registers && dice_.percent(50)) make_mask();
  is_access ? set_up_access(*vector, faulting) : set_up_arithmetic(*vector);
  if (is_access && dice_.percent(4)) {
    // QEMU 10.0 aborts where vstart is past the end of a whole-register access.
    const bool whole = options_.portable && (row.stem == Stem::Vlr || row.stem == Stem::Vsr);
    line("csrwi vstart, {}", dice_.below(whole ? 2 : dice_.one_of({4, 32})));
  }
  faulting &= is_access;
  if (faulting) line("li t5, {}", dice_.below(4));
  emit(decoded.insn);
  if (faulting) line("li t5, 0");
  record(decoded, row.is_vector_store() ? isa::Group{} : vector->layout->vd);
}

}  // namespace weft::random
