// SEW, LMUL and vl, and what they make an instruction cost to simulate.
#include <algorithm>

#include "toolchain/random/builder.h"

namespace weft::random {

using isa::Op;
using isa::Stem;
using isa::x_name;

isa::Vtype Builder::draw_vtype() {
  isa::Vtype vtype;
  while (vtype.vill()) {
    const int64_t sew = dice_.one_of({0, 1, 2, 2, 3, 3});
    const int64_t lmul = dice_.one_of({0, 0, 0, 0, 1, 1, 1, 2, 2, 3, 5, 6, 7, 7});
    vtype = isa::Vtype::from(dice_.below(4) << 6 | sew << 3 | lmul);
  }
  return vtype;
}

// Favours the ends of rows, of registers and of the group.
int64_t Builder::draw_avl(isa::Vtype vtype) {
  const int64_t vlmax = vtype.vlmax(vlen());
  const int64_t row = 8 * options_.machine.lanes >> vtype.sew();
  const int64_t whole_register = vlen() >> (3 + vtype.sew());
  const auto near = [&](int64_t vl) { return std::max<int64_t>(vl + dice_.between(-2, 2), 1); };
  switch (dice_.below(20)) {
    case 0: return dice_.one_of({0, 0, 0, vlmax << dice_.between(1, 40)});
    case 1:
    case 2: return 1;
    case 3:
    case 4: return vlmax;
    case 5: return near(vlmax);
    case 6: return near(whole_register);
    case 7:
    case 8: return dice_.between(1, vlmax);
    case 9:
    case 10:
    case 11:
    case 12: return near(row * dice_.one_of({1, 1, 2, 2, 3, 4}));
    case 13:
    case 14:
    case 15: return dice_.between(2, 4 * row);
    case 16: return dice_.between(2, 4);
    default: return dice_.between(2, 3 + 2 * options_.machine.lanes);
  }
}

// Roughly the cycles for which it holds its unit, after the table in docs/architecture.md.
int64_t Builder::beats(const Combination& combination, int64_t vl) const {
  const Row& row = *combination.row;
  const auto layout = combination.layout();
  if (!layout) return 0;
  const int64_t lanes = options_.machine.lanes;
  const int64_t each_lane = (vl + lanes - 1) / lanes;
  const int sew = combination.vtype.sew();
  if (is::whole_register(row)) return layout->vd.registers * vlen() / (64 * lanes);
  // Small indices and strides put most lanes in one bank.
  if (is::indexed(row)) return 8 + vl * layout->fields;
  if (is::strided(row) || is::segment(row)) return (each_lane + vl / 4) * layout->fields;
  if (is::integer_divide(row)) return each_lane * (12 + (4 << sew));
  if (is::fp_divide(row) || is::square_root(row)) return each_lane * (sew == 3 ? 14 : 7);
  if (is::conversion(row) || is_one_of(row, {Stem::Vfrec7, Stem::Vfrsqrt7})) return each_lane;
  if (is_one_of(row, {Stem::Vfredosum, Stem::Vfwredosum})) return 4 * vl;
  if (is_one_of(row, {Stem::Vcompress, Stem::Viota, Stem::Vrgatherei16}) ||
      row.op == Op::VrgatherVv) {
    return vl;
  }
  return (each_lane << std::max({layout->vd.eew, layout->vs2.eew, 0})) / 8;
}

// The longer an instruction takes, the more rarely it is drawn, so that every length from the
// threshold up gets the same share of the simulator's time. The model and QEMU need no such care.
bool Builder::affordable(int64_t beats) {
  constexpr int64_t threshold = 24;
  return portable_ || beats <= threshold || dice_.below(beats) < threshold;
}

void Builder::vset_item(const Row& row, isa::Vtype vtype, int64_t avl) {
  uint32_t insn = encode(row);
  const isa::Operand& rd = *row.operand(isa::RoleRd);
  const isa::Operand& source = *row.operand(isa::RoleRs1);
  const int64_t vlmax = vtype.vlmax(vlen());
  const unsigned length = x_[dice_.below(4)];

  if (row.op == Op::Vsetivli) {
    avl = std::min<int64_t>(avl, 31);
    insn = with(insn, source, avl);
  } else if (avl == vlmax && dice_.percent(70)) {
    insn = with(with(insn, source, 0), rd, length);
  } else if (avl == keep_vl) {
    avl = vl_;
    insn = with(with(insn, source, 0), rd, 0);
  } else {
    line("li {}, {}", x_name(length), avl);
    insn = with(insn, source, length);
  }

  if (row.op == Op::Vsetvl) {
    line("li {}, {}", x_name(x_[4]), vtype.bits);
    insn = with(insn, *row.operand(isa::RoleRs2), x_[4]);
  } else {
    insn = with(insn, *row.operand(isa::RoleImm), static_cast<int64_t>(vtype.bits));
  }
  line("{}", isa::disassemble(insn));
  vtype_ = vtype;
  vl_ = std::min(avl, vlmax);
  record(isa::decode(insn));
}

void Builder::random_vset_item(const Row& row) {
  const isa::Vtype vtype = draw_vtype();
  // The specification reserves keeping vl while VLMAX changes.
  const bool may_keep = !portable_ || vtype_.vlmax(vlen()) == vtype.vlmax(vlen());
  const bool keeps = row.op != Op::Vsetivli && may_keep && dice_.percent(15);
  vset_item(row, vtype, keeps ? keep_vl : draw_avl(vtype));
}

}  // namespace weft::random
