// Which item comes next.
#include <algorithm>
#include <bit>
#include <iterator>
#include <utility>

#include "toolchain/random/builder.h"

namespace weft::random {
namespace {

// A program has a lesson of the syllabus for every so many items.
constexpr unsigned items_for_lesson = 40;

}  // namespace

Builder::Builder(const Repertoire& repertoire, const Options& options)
    : repertoire_(repertoire),
      portable_(repertoire.portable),
      options_(options),
      dice_(options.seed ^ Dice(options.machine.vlen + options.machine.lanes).bits()) {}

Program Builder::build() {
  data();
  prologue();
  const auto& syllabus = repertoire_.syllabus;
  const uint64_t lessons = syllabus.empty() ? 0 : options_.length / items_for_lesson;
  // Each lane count starts elsewhere, so that a run on several is through the syllabus sooner.
  const uint64_t first =
      options_.seed * lessons + std::countr_zero(options_.machine.lanes) * syllabus.size() / 4;
  for (uint64_t given = 0; items_ < options_.length || given < lessons;) {
    if (dice_.percent(1)) start_phase();
    if (given < lessons && items_ >= given * items_for_lesson) {
      lesson(syllabus[(first + given++) % syllabus.size()]);
    } else {
      item();
    }
  }
  item_ = 0;
  epilogue();
  return std::move(program_);
}

void Builder::start_phase() {
  for (auto* pool : {&x_, &f_}) {
    for (unsigned i = 0; i < 4; ++i) (*pool)[i] = 8 + 2 * i + dice_.below(2);
  }
  x_[4] = dice_.one_of({1, 5, 6, 7, 16, 17, 18, 19, 20});
  f_[4] = dice_.below(32);
  // At least one in each group of eight, for the instructions that need several whole groups.
  constexpr std::array<unsigned, 6> group_of_eight{0, 0, 8, 8, 16, 24};
  for (size_t i = 1; i < v_.size(); ++i) v_[i] = group_of_eight[i] + dice_.below(8);

  phase_ = {};
  phase_.refresh_percent = portable_ ? 70 : dice_.one_of({0, 10, 20, 50});
  phase_.flags_percent = dice_.one_of({0, 0, 10, 70});
  phase_.masked_percent = dice_.one_of({0, 30, 40, 80});
  constexpr std::array<int, Groups> weights{2, 2, 2, 1, 1, 2, 6, 24};
  for (size_t group = 0; group < Groups; ++group) {
    const auto& families = repertoire_.groups[group];
    if (families.empty()) continue;
    const int64_t factor = group >= Vset ? dice_.between(1, 3) : dice_.one_of({1, 1, 1, 1, 2, 6});
    phase_.groups.insert(phase_.groups.end(), weights[group] * factor, Group(group));
    for (int64_t i = group >= VectorAccess ? dice_.below(3) : 0; i > 0; --i) {
      phase_.favourites.push_back(&dice_.pick(families));
    }
  }
}

const Row& Builder::draw(const std::vector<Family>& families) {
  return *dice_.pick(dice_.pick(families));
}

// Null if the repertoire has none of the class.
const Row* Builder::draw(Class wanted) {
  const auto [place, is_new] = classes_.try_emplace(wanted);
  Family& rows = place->second;
  if (is_new) {
    std::ranges::copy_if(repertoire_.rows, std::back_inserter(rows),
                         [&](const Row* row) { return wanted(*row); });
  }
  return rows.empty() ? nullptr : dice_.pick(rows);
}

void Builder::item() {
  start_item();
  if (options_.traps && dice_.percent(2)) return trap_item();
  if (options_.traps && !portable_ && dice_.percent(1)) return interrupt_item();
  if (dice_.percent(5)) return hazard_items();
  const Group group = dice_.pick(phase_.groups);
  if (group >= VectorAccess) return random_vector_item(group);
  const Row& row = draw(repertoire_.groups[group]);
  switch (group) {
    case Access: return access_item(row, options_.traps && !portable_ && dice_.percent(15));
    case Control: return nested_ ? void() : control_item(row);
    case Csr: return csr_item(row);
    case Vset: return nested_ ? void() : random_vset_item(row);
    default: return scalar_item(row);
  }
}

void Builder::nested_items() {
  const unsigned outer = item_;
  nested_ = true;
  for (int64_t count = dice_.between(1, 4); count > 0; --count) item();
  nested_ = false;
  item_ = outer;
}

// Mostly keeps vtype, and with it the hazards. The syllabus gives the rare forms their turn.
void Builder::random_vector_item(Group group) {
  for (int attempt = 0; attempt < 20; ++attempt) {
    const bool favourite = !phase_.favourites.empty() && dice_.percent(20);
    const Row& row =
        favourite ? *dice_.pick(*dice_.pick(phase_.favourites)) : draw(repertoire_.groups[group]);
    const Combination combination{&row, vtype_, false};
    if (!combination.layout() || !affordable(beats(combination, vl_))) continue;
    const bool faulting = options_.traps && !portable_ && is::access(row) && dice_.percent(15);
    vector_item(row, {.chained = dice_.percent(35), .faulting = faulting});
    if (!nested_ && dice_.percent(vl_ == 0 ? 30 : 2)) change_vtype(draw_vtype());
    return;
  }
  if (!nested_) change_vtype(draw_vtype());
}

void Builder::lesson(const Repertoire::Lesson& combinations) {
  const auto vtype = isa::Vtype::from(combinations.front().vtype.bits | dice_.below(4) << 6);
  int64_t avl = 0;
  for (int64_t total = 0; avl == 0 || !affordable(total / std::ssize(combinations));) {
    avl = draw_avl(vtype);
    total = 0;
    const int64_t vl = std::min<int64_t>(avl, vtype.vlmax(vlen()));
    for (const Combination& combination : combinations) total += beats(combination, vl);
  }
  start_item();
  vset_item(vsetvli(), vtype, avl);
  for (const Combination& combination : combinations) {
    start_item();
    vector_item(*combination.row,
                {.masked = combination.masked, .chained = dice_.percent(35), .certain = true});
  }
}

Program generate(const Repertoire& repertoire, const Options& options) {
  return Builder(repertoire, options).build();
}

bool is_set_up(const isa::Decoded& decoded) {
  const isa::Operand* scalar = decoded.row->operand(isa::RoleRs1);
  return scalar && scalar->kind == isa::Kind::X && isa::x_name(decoded.rs1) == "t6";
}

}  // namespace weft::random
