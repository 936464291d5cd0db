#include "sw/fuzz/hazards.h"

#include <fmt/core.h>

#include <array>
#include <bit>
#include <deque>
#include <vector>

#include "toolchain/random/combination.h"

namespace weft::fuzz {
namespace {

namespace is = random::is;
using isa::Op;
using random::Row;

constexpr int32_t fflags = 1, frm = 2, fcsr = 3, vxrm = 10;

// An event, decoded.
struct Executed : Event {
  isa::Decoded decoded;
  isa::VectorLayout layout;  // empty unless it is a legal vector instruction

  [[nodiscard]] const Row& row() const { return *decoded.row; }
  [[nodiscard]] bool ran(random::Class wanted) const { return !trapped && wanted(row()); }
  [[nodiscard]] bool worked(random::Class wanted) const { return ran(wanted) && any_active; }
  [[nodiscard]] isa::Vtype type() const { return {vtype}; }
  [[nodiscard]] bool masked() const { return random::Combination::of(decoded, type()).masked; }
  [[nodiscard]] isa::Group written() const { return is::store(row()) ? isa::Group{} : layout.vd; }

  [[nodiscard]] bool reads(const isa::Group& group) const {
    const bool reads_vd = row().reads_vd || is::store(row());
    return layout.vs1.overlaps(group) || layout.vs2.overlaps(group) || layout.v0.overlaps(group) ||
           (reads_vd && layout.vd.overlaps(group));
  }

  // The registers after the first that its vl reaches in its destination.
  [[nodiscard]] isa::Group later_registers(unsigned vlen) const {
    isa::Group group = written();
    if (group.registers < 2) return {};
    if (!is::whole_register(row()) && layout.fields == 1) {
      group.registers = ((uint64_t{vl} << (3 + group.eew)) + vlen - 1) / vlen;
    }
    return {group.first + 1, std::max(group.registers, 1U) - 1};
  }

  [[nodiscard]] bool writes_csr(int32_t number) const {
    return !trapped && (decoded.op == Op::Csrrw || decoded.op == Op::Csrrwi) &&
           decoded.imm == number;
  }

  // For a scalar access, and an unmasked unit-stride one.
  [[nodiscard]] bool touches_word_of(const Executed& scalar) const {
    const uint64_t word = (scalar.rs1 + scalar.decoded.imm) / 8;
    return worked(is::unit_stride) && !masked() && rs1 / 8 <= word &&
           word <= (rs1 + (uint64_t{vl} << layout.vd.eew) - 1) / 8;
  }
};

bool any(const Row&) { return true; }

class Counter {
 public:
  explicit Counter(unsigned vlen) : vlen_(vlen) {}

  void add(const Executed& now) {
    next_point_ = 0;
    look_at_registers(now);
    look_at_accesses(now);
    look_at_traps(now);
    look_at_arithmetic(now);
    look_at_order(now);

    if (now.writes_csr(frm)) frm_ = (now.decoded.op == Op::Csrrw ? now.rs1 : now.decoded.rs1) & 7;
    if (now.writes_csr(fcsr)) frm_ = now.decoded.op == Op::Csrrw ? now.rs1 >> 5 & 7 : 0;
    if (now.trapped) last_trap_ = now;
    remember(recent_, now, 4);
    if (now.is_vector) remember(vectors_, now, 32);
  }

  [[nodiscard]] std::map<std::string, uint64_t> counts() const {
    return {points_.begin(), points_.end()};
  }

 private:
  static void remember(std::deque<Executed>& list, const Executed& now, size_t limit) {
    list.push_front(now);
    if (list.size() > limit) list.pop_back();
  }

  // Every call of add() must reach every point, in the same order.
  template <class... Args>
  void point(bool reached, fmt::format_string<Args...> name, Args&&... args) {
    if (next_point_ == points_.size()) {
      points_.emplace_back(fmt::format(name, std::forward<Args>(args)...), 0);
    }
    points_[next_point_++].second += reached;
  }

  // Whether an older vector instruction that the RTL had not completed is as `wanted`.
  [[nodiscard]] bool behind(const Executed& now, const auto& wanted) const {
    for (uint32_t ages = now.in_flight; ages != 0; ages &= ages - 1) {
      const size_t age = std::countr_zero(ages);
      if (age < vectors_.size() && wanted(vectors_[age])) return true;
    }
    return false;
  }

  [[nodiscard]] bool consumes(const Executed& now, random::Class producer) const {
    return now.is_vector &&
           behind(now, [&](auto& old) { return old.worked(producer) && now.reads(old.written()); });
  }

  // For what the core makes wait, and so never retires behind the other.
  [[nodiscard]] bool soon_after(const auto& wanted) const {
    return std::ranges::any_of(recent_, wanted);
  }

  void look_at_registers(const Executed& now) {
    const bool works = now.worked(any);
    point(works && behind(now,
                          [&](auto& old) {
                            return now.reads(old.later_registers(vlen_)) &&
                                   !now.reads({old.layout.vd.first, 1});
                          }),
          "Later registers: read alone while their group is being written");
    point(works && behind(now,
                          [&](auto& old) {
                            return old.type().lmul() != now.type().lmul() &&
                                   now.reads(old.later_registers(vlen_));
                          }),
          "Later registers: LMUL changes between producer and consumer");

    point(works && now.masked() &&
              behind(now,
                     [](auto& old) { return old.worked(is::compare) && old.layout.vd.first == 0; }),
          "Fresh masks: a masked instruction behind the compare into v0");
    point(works && now.written().overlaps({0, 1}) &&
              behind(now, [](auto& old) { return old.masked() && old.worked(any); }),
          "Fresh masks: v0 overwritten while a masked instruction runs");

    const bool counts = now.worked(is::mask_count);
    point(counts && now.masked() && consumes(now, is::compare),
          "Results for the core: masked vfirst or vcpop behind a compare");
    point(counts && now.ones_past_vl, "Results for the core: vfirst or vcpop with ones past vl");

    point(now.worked(is::slide) && consumes(now, is::reduction),
          "Special units: a slide of a reduction's result");
    const auto stores_compress = [&](const auto& wanted) {
      return now.worked(is::store) && behind(now, [&](auto& old) {
               return old.ran(is::compress) && now.reads(old.written()) && wanted(old);
             });
    };
    point(stores_compress([](auto& old) { return old.vl == 1; }),
          "Special units: a store of a vcompress with vl 1");
    point(stores_compress([](auto& old) { return old.any_active && !old.last_active; }),
          "Special units: a store of a vcompress that leaves out its last element");

    const bool has_vl = now.is_vector && !now.trapped && !is::whole_register(now.row());
    point(has_vl && now.vl == 0, "Nothing to do: vl 0");
    point(has_vl && now.vl > 0 && now.vstart >= now.vl, "Nothing to do: vstart at or past vl");
    point(has_vl && now.vstart < now.vl && now.masked() && !now.any_active,
          "Nothing to do: an all-zero mask");

    point(works && now.stalled && consumes(now, is::multiply),
          "Back-pressure: a stall with a multiply and its consumer in flight");
  }

  void look_at_accesses(const Executed& now) {
    const int sew = now.type().sew();
    const bool awkward = now.worked(is::access) && now.masked() && now.type().lmul() < 0;
    point(awkward && is::indexed(now.row()) && now.layout.vs2.eew != sew,
          "Other widths: indices, masked, at a fractional LMUL");
    point(awkward && now.layout.vd.eew != sew, "Other widths: data, masked, at a fractional LMUL");

    const bool wide_fields = now.worked(is::segment) && now.layout.vd.emul > 0 &&
                             uint64_t{now.vl} << (3 + now.layout.vd.eew) > vlen_;
    point(wide_fields && is::load(now.row()), "Segments: a load into fields of several registers");
    point(wide_fields && is::store(now.row()), "Segments: a store of fields of several registers");

    const auto inside_word = [](const Executed& access) {
      return access.worked(is::unit_stride) && access.rs1 % 8 != 0;
    };
    point(inside_word(now) && (now.in_flight & 1) && inside_word(vectors_.front()),
          "Unaligned starts: two unit-stride accesses in a row");

    const auto stride = static_cast<int64_t>(now.rs2);
    const bool strides = now.worked(is::strided) && now.vl > 1;
    point(strides && stride == 0, "Odd strides and indices: a zero stride");
    point(strides && stride < 0, "Odd strides and indices: a negative stride");
    point(now.any_active && is::strided(now.row()) && stride != static_cast<int32_t>(stride),
          "Odd strides and indices: a stride beyond 32 bits");
    point(now.worked(is::indexed) && now.rs1 >> 32 != 0,
          "Odd strides and indices: indices beyond 32 bits");
    point(now.repeats_address, "Odd strides and indices: repeated in an ordered scatter");
  }

  void look_at_traps(const Executed& now) {
    point(now.trapped && now.row().is_vector() && now.type().vill(),
          "Traps: a vector instruction with vill set");
    // The handler resumes after the element that faulted.
    const bool resumed = now.is_vector && now.pc == last_trap_.pc &&
                         now.vstart > last_trap_.vstart + 1 && now.vstart < now.vl;
    point(resumed && is::indexed(now.row()), "Traps: resumed in the middle of an indexed access");
    point(resumed && is::segment(now.row()), "Traps: resumed in the middle of a segment access");
  }

  void look_at_arithmetic(const Executed& now) {
    static constexpr std::array modes{"rne", "rtz", "rdn", "rup", "rmm"};
    for (size_t mode = 0; mode < modes.size(); ++mode) {
      const bool in_mode = frm_ == mode;
      point(in_mode && now.worked(is::fp_divide), "Last bits: a divide in {}", modes[mode]);
      point(in_mode && now.worked(is::square_root), "Last bits: a square root in {}", modes[mode]);
      point(in_mode && now.worked(is::conversion), "Last bits: a conversion in {}", modes[mode]);
    }
    const bool reads_flags = random::has(now.row(), isa::Kind::Csr) &&
                             (now.decoded.imm == fflags || now.decoded.imm == fcsr);
    point(reads_flags && now.result % 32 != 0 && !recent_.empty() && recent_.front().worked(is::fp),
          "Last bits: flags read straight after a vector instruction");
  }

  void look_at_order(const Executed& now) {
    const auto scalar_after = [&](random::Class scalar, random::Class vector) {
      return now.ran(scalar) &&
             soon_after([&](auto& old) { return old.ran(vector) && old.touches_word_of(now); });
    };
    point(scalar_after(is::scalar_load, is::store),
          "Order: a scalar load of a vector store's word");
    point(scalar_after(is::scalar_store, is::load),
          "Order: a scalar store to a vector load's word");
    point(now.ran(is::load) && soon_after([&](auto& old) {
            return old.ran(is::scalar_store) && now.touches_word_of(old);
          }),
          "Order: a vector load of a scalar store's word");
    point(now.writes_csr(frm) && behind(now, [](auto& old) { return old.worked(is::fp); }),
          "Order: frm changed behind floating-point work");
    point(now.writes_csr(vxrm) &&
              behind(now, [](auto& old) { return old.worked(is::fixed_point_rounding); }),
          "Order: vxrm changed behind fixed-point work");
    const isa::Operand* rd = now.row().operand(isa::RoleRd);
    point(rd && rd->kind != isa::Kind::V && now.decoded.rd != 0 &&
              behind(now,
                     [&](auto& old) {
                       const isa::Operand* scalar = old.row().operand(isa::RoleRs1);
                       return old.worked(is::arithmetic) && scalar && scalar->kind == rd->kind &&
                              old.decoded.rs1 == now.decoded.rd;
                     }),
          "Order: a scalar operand overwritten behind its user");
  }

  unsigned vlen_;
  std::vector<std::pair<std::string, uint64_t>> points_;
  size_t next_point_ = 0;
  std::deque<Executed> recent_, vectors_;  // newest first
  Event last_trap_;
  uint64_t frm_ = 0;
};

}  // namespace

std::map<std::string, uint64_t> count_hazards(std::span<const Event> events, unsigned vlen) {
  constexpr uint32_t nop = 0x13;
  Counter counter(vlen);
  counter.add({{}, isa::decode(nop), {}});  // which names the points
  for (const Event& event : events) {
    Executed now{event, isa::decode(event.insn), {}};
    if (!now.decoded.row) continue;
    if (event.is_vector) now.layout = *isa::vector_layout(now.decoded, now.type());
    counter.add(now);
  }
  return counter.counts();
}

}  // namespace weft::fuzz
