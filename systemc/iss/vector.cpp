// vset*, and the checks and operands common to all other vector instructions.
#include "systemc/iss/vector.h"

#include <algorithm>

namespace weft::iss {

using isa::Op;

namespace {

uint64_t scalar_operand(const Hart& hart, const isa::Decoded& d) {
  constexpr unsigned opivi = 3;
  if (!d.row->is_vector_fp) return (d.insn >> 12 & 7) == opivi ? sign_extend(d.imm) : hart.x[d.rs1];
  return hart.csr.vtype.sew() == 2 ? fp::unbox<uint32_t>(hart.f[d.rs1]) : hart.f[d.rs1];
}

}  // namespace

void Hart::set_vector_length(const isa::Decoded& d) {
  if (!csr.vector_enabled) illegal(d);
  uint64_t wanted = x[d.rs1];
  if (d.op == Op::Vsetivli) {
    wanted = d.rs1;
  } else if (d.rs1 == 0) {
    wanted = d.rd == 0 ? csr.vl : ~0ULL;
  }
  csr.vtype = isa::Vtype::from(d.op == Op::Vsetvl ? x[d.rs2] : d.imm);
  csr.vl = std::min<uint64_t>(wanted, csr.vtype.vlmax(vlen));
  csr.vstart = 0;
  x[d.rd] = csr.vl;
}

void Hart::execute_vector(Predecoded& d) {
  const isa::Instruction& row = *d.row;
  const bool is_access = row.is_vector_load() || row.is_vector_store();
  if (!csr.vector_enabled || (csr.vstart != 0 && !is_access)) illegal(d);
  if (d.layout_vtype != csr.vtype.bits) {
    const auto layout = isa::vector_layout(d, csr.vtype);
    if (!layout) illegal(d);
    d.layout = *layout;
    d.layout_vtype = csr.vtype.bits;
  }
  fp::Env env = row.is_vector_fp ? fp_env(d, 7) : fp::Env{.flags = csr.fflags};

  const isa::VectorLayout& layout = d.layout;
  if (record) record->is_vector = true;
  if (record && !row.is_vector_store()) {
    record->destination = {layout.vd.first, layout.vd.registers, layout.fields,
                           1U << (layout.vd.eew + 3)};
  }
  const uint64_t scalar = scalar_operand(*this, d);
  const bool has_vs1 = layout.vs1.registers != 0;
  const VectorOp op{
      .hart = *this,
      .d = d,
      .vd = vector_register(layout.vd.first),
      .vs2 = vector_register(layout.vs2.first),
      .vs1 = has_vs1 ? vector_register(d.rs1) : reinterpret_cast<const uint8_t*>(&scalar),
      .vs1_indices = has_vs1 ? SIZE_MAX : 0,
      .mask = layout.v0.registers ? vector_register(0) : nullptr,
      .scalar = scalar,
      .vl = csr.vl,
      .sew = csr.vtype.sew(),
  };

  if (is_access) {
    execute_vector_access(op);
  } else if (!execute_vector_permutation(op)) {
    row.is_vector_fp ? execute_vector_fp(op, env) : execute_vector_integer(op);
  }
  csr.fflags = env.flags;
  ++counters.vector_instructions;
}

}  // namespace weft::iss
