// Items of the vector instructions.
#include <algorithm>
#include <span>

#include "toolchain/random/builder.h"

namespace weft::random {

using isa::Kind;
using isa::Shape;
using isa::Stem;
using isa::x_name;

namespace {

// The specification reserves this, and machines differ on it.
bool reads_a_register_at_two_widths(const Row& row, const isa::VectorLayout& layout) {
  const isa::Group vd = row.reads_vd || row.is_vector_store() ? layout.vd : isa::Group{};
  const std::array sources{vd, layout.vs2, layout.vs1, layout.v0};
  return std::ranges::any_of(sources, [&](const isa::Group& a) {
    return std::ranges::any_of(sources, [&](auto& b) { return a.overlaps(b) && a.eew != b.eew; });
  });
}

const isa::Group& group_of(const isa::Operand& operand, const isa::VectorLayout& layout) {
  if (operand.roles & isa::RoleRs1) return layout.vs1;
  return operand.roles & isa::RoleRs2 ? layout.vs2 : layout.vd;
}

}  // namespace

// Nothing if the present vtype, or the wish, leaves no legal choice.
std::optional<Builder::VectorInstruction> Builder::draw_operands(const Row& row, const Wish& wish) {
  const auto shape = Combination{&row, vtype_, false}.layout();
  if (!shape) return {};
  const bool masked = wish.masked.value_or(dice_.percent(phase_.masked_percent));
  for (int attempt = 0; attempt < 1000; ++attempt) {
    uint32_t insn = encode(row);
    bool chains = wish.chained && attempt < 10 && last_result_.registers > 0;
    for (const isa::Operand* operand : row.operands()) {
      if (operand->kind == Kind::Mask) insn = with(insn, *operand, !masked);
      if (operand->kind != Kind::V) continue;
      int64_t index = dice_.pick(v_);
      if (operand->roles & isa::RoleRd) {
        if (wish.to_v0) index = 0;
      } else if (chains && (wish.at_once || dice_.percent(70))) {
        index = last_result_.first + dice_.below(last_result_.registers);
        chains = false;
      }
      const int size = std::max(group_of(*operand, *shape).emul, 0);
      insn = with(insn, *operand, index >> size << size);
    }
    const isa::Decoded decoded = isa::decode(insn);
    const auto layout = isa::vector_layout(decoded, vtype_);
    if (!layout) {
      if (wish.to_v0 && attempt > 10) break;
      continue;
    }
    if (reads_a_register_at_two_widths(row, *layout) &&
        (portable_ || wish.certain || dice_.percent(80))) {
      continue;
    }
    if (is::access(row) && decoded.rs1 == 0) continue;
    if (is::strided(row) && decoded.rs1 == decoded.rs2) continue;
    return VectorInstruction{decoded, *layout};
  }
  return {};
}

void Builder::make_mask(const Wish& wish) {
  if (wish.certain || dice_.percent(10)) {
    const auto bytes = std::as_bytes(std::span(program_.tables[Integers].words));
    const auto element = std::byte{1} << dice_.below(std::clamp<int64_t>(vl_, 1, 8));
    int64_t offset = 0;
    do {
      offset = dice_.below(table_starts);
    } while ((bytes[offset] & element) == std::byte{0});
    line("addi t6, s8, {}; vlm.v v0, (t6)", offset);
  } else if (!wish.at_once && dice_.percent(35)) {
    const unsigned user = item_;
    const isa::Group last = last_result_;
    follow(is::mask_maker, {.masked = dice_.percent(15), .to_v0 = true, .at_once = true});
    item_ = user;
    last_result_ = last;
  }
}

// Results soon decay to zeros and NaNs, so sources are often loaded anew.
void Builder::refresh(const isa::Group& source, bool is_fp) {
  const char* table = !is_fp || source.eew < 2 ? "s8" : source.eew == 2 ? "s5" : "s6";
  line("addi t6, {}, {}; vle{}.v v{}, (t6)", table,
       dice_.below(table_starts >> source.eew) << source.eew, 8 << source.eew, source.first);
}

// Returns what all the indices have in their upper bits, which the base must make up for.
int64_t Builder::set_up_indices(const VectorInstruction& vector, bool strays) {
  const isa::Group& index = vector.layout.vs2;
  const int size = vector.layout.vd.eew;
  int64_t bits = dice_.one_of({0x1f, 0xff, 0xff, 0x7ff, 0xfff}) >> size << size;
  if (strays) bits |= index.eew >= 2 ? dice_.one_of({1, 1LL << 31, INT64_MIN}) : 1;
  const uint64_t upper =
      index.eew > 0 && dice_.percent(15) ? dice_.integer(8 << index.eew) & ~0xfffULL : 0;

  const bool other_width = index.eew != vtype_.sew();
  if (other_width) {
    line("vsetvli zero, zero, {}", isa::vtype_name(index.eew << 3 | (index.emul & 7)));
  }
  if (dice_.percent(50)) refresh(index, false);
  line("li t6, {0}; vand.vx v{1}, v{1}, t6", bits, index.first);
  if (upper != 0) line("li t6, {0:#x}; vor.vx v{1}, v{1}, t6", upper, index.first);
  if (other_width) line("vsetvli zero, zero, {}", isa::vtype_name(vtype_.bits));
  return static_cast<int64_t>(upper);
}

void Builder::set_up_stride(const VectorInstruction& vector, bool faulting, bool strays) {
  if (vector.decoded.rs2 == 0) return;
  const int size = vector.layout.vd.eew;
  const int64_t most = reach() / std::max<int64_t>(vl_, 1) >> size;
  int64_t stride = dice_.percent(30) ? 1 << dice_.below(10) : dice_.between(0, 11);
  stride = std::min(stride, most) << size;
  // A faulting access may start at the end of memory, below which lies the monitor.
  if (!faulting && dice_.percent(30)) stride = -stride;
  if (vl_ <= 1 && dice_.percent(50)) stride = static_cast<int64_t>(dice_.integer(64));
  if (strays) stride = dice_.one_of({stride | 1, 1LL << 32, INT64_MIN, -(1LL << 31)});
  line("li {}, {}", x_name(vector.decoded.rs2), stride);
}

void Builder::set_up_access(const VectorInstruction& vector, const Wish& wish) {
  const isa::Decoded& decoded = vector.decoded;
  const Row& row = *decoded.row;
  // Either the base is bad, or the way from it.
  const bool strays = wish.faulting && (is::strided(row) || is::indexed(row)) && dice_.percent(60);
  const int64_t upper = is::indexed(row) ? set_up_indices(vector, strays) : 0;
  if (is::strided(row)) set_up_stride(vector, wish.faulting, strays);
  point(decoded.rs1, vector.layout.vd.eew, 0, wish.faulting && !strays);
  if (upper != 0) line("li t6, {0}; sub {1}, {1}, t6", upper, x_name(decoded.rs1));
  // QEMU 10.0 may abort on a fault-only-first load with a vstart, and does where vstart is past the
  // end of a whole-register access.
  if (!wish.certain && (!portable_ || row.stem != Stem::Vleff) && dice_.percent(4)) {
    const bool whole = portable_ && is::whole_register(row);
    const int64_t limit = whole ? 2 : dice_.one_of({4, 32, std::min(vl_ + 2, vlen())});
    line("li t6, {}; csrw vstart, t6", dice_.below(limit));
  }
}

void Builder::set_up_arithmetic(const VectorInstruction& vector, const Wish& wish) {
  const Row& row = *vector.decoded.row;
  const isa::VectorLayout& layout = vector.layout;
  const auto maybe_refresh = [&](const isa::Group& source, Shape shape) {
    const bool has_vl_elements = shape != Shape::None && shape != Shape::Mask &&
                                 shape != Shape::First && shape != Shape::FirstWide &&
                                 row.stem != Stem::Vmvr;
    if (!has_vl_elements || wish.at_once || (wish.chained && source.overlaps(last_result_))) return;
    // FP arithmetic on what integer instructions left is mostly NaNs and zeros.
    if (dice_.percent(phase_.refresh_percent + (row.is_vector_fp ? 15 : 0))) {
      refresh(source, row.is_vector_fp && dice_.percent(90));
    }
  };
  maybe_refresh(layout.vs2, row.vs2);
  maybe_refresh(layout.vs1, row.vs1);
  if (row.reads_vd) maybe_refresh(layout.vd, row.vd);

  // Otherwise nearly every index would be out of range.
  const bool gathers = is_one_of(row, {Stem::Vrgather, Stem::Vrgatherei16});
  if (gathers && layout.vs1.registers && layout.vs1.eew == vtype_.sew() && dice_.percent(70)) {
    line("li t6, {0}; vand.vx v{1}, v{1}, t6", vtype_.vlmax(vlen()) * dice_.between(1, 2) - 1,
         layout.vs1.first);
  }

  const isa::Operand* scalar = row.operand(isa::RoleRs1);
  if (!scalar || scalar->kind == Kind::V || dice_.percent(30)) return;
  const bool is_position = gathers || is_one_of(row, {Stem::Vslideup, Stem::Vslidedown});
  if (is_position && vector.decoded.rs1 != 0 && dice_.percent(90)) {
    line("li {}, {}", x_name(vector.decoded.rs1),
         dice_.below(dice_.one_of({10, vl_ + 2, vl_ + 2, vtype_.vlmax(vlen()) + 2})));
  } else {
    load_constant(scalar->kind, vector.decoded.rs1, vtype_.sew());
  }
}

void Builder::vector_item(const Row& row, const Wish& wish) {
  const std::optional<VectorInstruction> vector = draw_operands(row, wish);
  if (!vector) return;
  const auto& [decoded, layout] = *vector;
  if (layout.v0.registers) make_mask(wish);
  is::access(row) ? set_up_access(*vector, wish) : set_up_arithmetic(*vector, wish);
  if (wish.faulting) line("li t5, {}", dice_.below(4));
  mislead_predictor(is::access(row) ? 2 : 0);
  emit(decoded.insn);
  if (wish.faulting) line("li t5, 0");
  const isa::Group written = is::store(row) ? isa::Group{} : layout.vd;
  if (written.registers) last_result_ = written;
  record(decoded, written);
  read_flags(row);
}

}  // namespace weft::random
