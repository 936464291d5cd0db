// Which item comes next.
#include <algorithm>
#include <regex>
#include <stdexcept>

#include "testbench/random/builder.h"

namespace weft::random {
namespace {

using isa::Kind;
using isa::Op;
using isa::Stem;

std::regex compile(const std::string& expression) {
  try {
    return std::regex(expression);
  } catch (const std::regex_error& error) {
    throw std::invalid_argument(
        fmt::format("'{}' is no regular expression: {}", expression, error.what()));
  }
}

bool has(const isa::Instruction& row, Kind kind) {
  return std::ranges::any_of(row.operands(), [=](auto* operand) { return operand->kind == kind; });
}

}  // namespace

Builder::Builder(const Options& options) : options_(options), dice_(options.seed) {
  const auto group_of = [](const Row& row) {
    if (row.is_vector())
      return row.is_vector_load() || row.is_vector_store() ? VectorAccess : Vector;
    if (row.mnemonic.starts_with("vset")) return Vset;
    if (has(row, Kind::Target) || row.op == Op::Jalr) return Control;
    if (has(row, Kind::Csr)) return Csr;
    if (row.syntax.ends_with(')')) return Access;
    return has(row, Kind::F) ? Fp : Integer;
  };
  const std::regex include = compile(options.include), exclude = compile(options.exclude);
  std::map<std::pair<Group, std::string>, Family> families;
  for (const Row& row : isa::instructions()) {
    const std::string name(row.mnemonic);
    if (!std::regex_match(name, include) || std::regex_match(name, exclude)) continue;
    if (row.op == Op::Ecall || row.op == Op::Ebreak || row.op == Op::Mret || row.op == Op::Wfi)
      continue;
    if (options.portable && (row.stem == Stem::Vfredusum || row.stem == Stem::Vfwredusum)) continue;
    const Group group = group_of(row);
    std::string family = name;
    if (group == VectorAccess) {
      family = fmt::format("{} {}", static_cast<int>(row.stem), isa::fields_of(row.match) > 1);
    } else if (has(row, Kind::Ordering)) {
      family = name.substr(0, 2);
    }
    families[{group, family}].push_back(&row);
    if (row.vd == isa::Shape::Mask || row.stem == Stem::Vlm) mask_makers_.push_back({&row});
  }
  if (families.empty()) {
    throw std::invalid_argument(fmt::format("no usable mnemonic matches '{}' and not '{}'",
                                            options.include, options.exclude));
  }
  for (const auto& [key, family] : families) groups_[key.first].push_back(family);

  // Each program has its own mix.
  constexpr std::array<int, Groups> weights{3, 3, 4, 1, 1, 2, 6, 14};
  for (size_t group = 0; group < Groups; ++group) {
    if (groups_[group].empty()) continue;
    weighted_groups_.insert(weighted_groups_.end(), weights[group] * dice_.between(1, 3),
                            Group(group));
  }
}

Program Builder::build() {
  prologue();
  while (items_ < options_.length) {
    if (dice_.percent(1)) choose_registers();
    item();
  }
  epilogue();
  handlers();
  data();
  return std::move(program_);
}

void Builder::choose_registers() {
  for (auto* pool : {&x_, &f_}) {
    for (unsigned i = 0; i < 4; ++i) (*pool)[i] = 8 + 2 * i + dice_.below(2);
  }
  x_[4] = dice_.one_of({1, 5, 6, 7, 16, 17, 18, 19, 20, 21, 22});
  f_[4] = dice_.below(32);
  // At least one in each group of eight, for the instructions that need several whole groups.
  constexpr std::array<unsigned, 6> group_of_eight{0, 0, 8, 8, 16, 24};
  for (size_t i = 1; i < v_.size(); ++i) v_[i] = group_of_eight[i] + dice_.below(8);
}

const Builder::Row& Builder::draw(const std::vector<Family>& families) {
  return *dice_.pick(dice_.pick(families));
}

void Builder::item() {
  program_.assembly += fmt::format("# {}\n", ++items_);
  if (options_.traps && dice_.percent(5)) return trap_item();
  const Group group = dice_.pick(weighted_groups_);
  const Row& row = draw(groups_[group]);
  const bool faulting = options_.traps && !options_.portable && dice_.percent(20);
  switch (group) {
    case Access: return access_item(row, faulting);
    case Control: return nested_ ? void() : control_item(row);
    case Csr: return csr_item(row);
    case Vset: return nested_ ? void() : vset_item(row, draw_vtype());
    case VectorAccess:
    case Vector: return vector_item(row, faulting);
    default: return scalar_item(row);
  }
}

void Builder::nested_items() {
  nested_ = true;
  for (int64_t count = dice_.between(1, 4); count > 0; --count) item();
  nested_ = false;
}

void Builder::trap_item() {
  // Any instruction that is harmless whether or not it traps.
  const auto harmless = [&] {
    const auto& families = groups_[dice_.one_of({Fp, Vector, Vector})];
    if (families.empty()) return;
    const Row& row = draw(families);
    if (!row.is_vector()) return emit(encode(row));
    if (const auto vector = draw_operands(row, true)) emit(vector->decoded.insn);
  };

  switch (options_.portable ? dice_.below(5) : dice_.below(12)) {
    case 0: {
      line("csrr s7, vl");
      // A machine may support e64 at mf2, and e16 at mf8.
      const bool too_wide = !options_.portable && dice_.percent(40);
      line("li t6, {}",
           too_wide ? dice_.one_of({0x1f, 0x0d}) : dice_.one_of({4, 0x20, 0x100, INT64_MIN}));
      line("vsetvl zero, s7, t6");
      harmless();
      line("vsetvli zero, s7, {}", isa::vtype_name(vtype_.bits));
      break;
    }
    case 5:
      line("csrwi frm, {}", dice_.between(5, 7));
      harmless();
      line("csrwi frm, {}", dice_.below(5));
      break;
    case 6:
      line("csrwi vstart, {}", dice_.between(1, 31));
      harmless();
      line("csrwi vstart, 0");
      break;
    case 7:
      line("li t6, {:#x}", dice_.one_of({0x6000, 0x600}));
      line("csrc mstatus, t6");
      harmless();
      line("li t6, 0x2200");
      line("csrs mstatus, t6");
      break;
    case 8:
      line("{}", dice_.pick(std::array{"ecall", "ebreak", "csrr t6, 0x7c0", "csrw vl, t6"}));
      break;
    case 9:
    case 10:
    case 11: {
      // One bit away from an instruction.
      uint32_t word = 0;
      do {
        word = encode(dice_.pick(isa::instructions()));
        word ^= 1U << dice_.between(2, 31);
      } while (isa::decode(word).row || (word & 0x1f) == 0x1f);
      emit(isa::trim(word));
      break;
    }
    default: {
      const auto& families = groups_[dice_.one_of({VectorAccess, Vector, Vector})];
      if (families.empty()) break;
      if (const auto vector = draw_operands(draw(families), false)) {
        emit(vector->decoded.insn);
        record(vector->decoded);
      }
    }
  }
}

Program generate(const Options& options) { return Builder(options).build(); }

}  // namespace weft::random
