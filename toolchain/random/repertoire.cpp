#include "toolchain/random/repertoire.h"

#include <fmt/core.h>

#include <map>
#include <regex>
#include <set>
#include <stdexcept>

#include "toolchain/random/dice.h"

namespace weft::random {
namespace {

using isa::Kind;
using isa::Op;
using isa::Stem;

constexpr size_t lesson_size = 8;

std::regex compile(const std::string& expression) {
  try {
    return std::regex(expression);
  } catch (const std::regex_error& error) {
    throw std::invalid_argument(
        fmt::format("'{}' is no regular expression: {}", expression, error.what()));
  }
}

Repertoire::Group group_of(const Row& row) {
  using enum Repertoire::Group;
  if (row.is_vector()) return is::access(row) ? VectorAccess : Vector;
  if (is::vset(row)) return Vset;
  if (has(row, Kind::Target) || row.op == Op::Jalr) return Control;
  if (has(row, Kind::Csr)) return Csr;
  if (is::scalar_access(row)) return Access;
  return has(row, Kind::F) ? Fp : Integer;
}

std::string family_of(const Row& row) {
  if (is::access(row)) return fmt::format("{} {}", static_cast<int>(row.stem), is::segment(row));
  return std::string(has(row, Kind::Ordering) ? row.mnemonic.substr(0, 2) : row.mnemonic);
}

std::vector<Repertoire::Lesson> plan_lessons(const std::set<const Row*>& rows) {
  Dice dice(0);
  std::vector<Combination> combinations = Combination::all();
  dice.shuffle(combinations);
  std::vector<Repertoire::Lesson> lessons;
  // Slow accesses keep to themselves, so that the other lessons can afford long vectors.
  std::map<std::pair<uint64_t, bool>, size_t> open;  // the lesson being filled
  for (const Combination& combination : combinations) {
    if (!rows.contains(combination.row)) continue;
    const bool slow = is::indexed(*combination.row) || is::segment(*combination.row);
    const auto [place, is_new] = open.try_emplace({combination.vtype.bits, slow}, lessons.size());
    if (is_new) lessons.emplace_back();
    lessons[place->second].push_back(combination);
    if (lessons[place->second].size() == lesson_size) open.erase(place);
  }
  return lessons;
}

}  // namespace

Repertoire::Repertoire(bool portable, const std::string& include, const std::string& exclude)
    : portable(portable) {
  const std::regex included = compile(include), excluded = compile(exclude);
  std::map<std::pair<Group, std::string>, Family> families;
  for (const Row& row : isa::instructions()) {
    const std::string name(row.mnemonic);
    if (!std::regex_match(name, included) || std::regex_match(name, excluded)) continue;
    if (row.op == Op::Ecall || row.op == Op::Ebreak || row.op == Op::Mret || row.op == Op::Wfi)
      continue;
    if (portable && is_one_of(row, {Stem::Vfredusum, Stem::Vfwredusum})) continue;
    rows.push_back(&row);
    families[{group_of(row), family_of(row)}].push_back(&row);
  }
  if (rows.empty()) {
    throw std::invalid_argument(fmt::format("no usable mnemonic matches '{}'{}", include,
                                            exclude.empty() ? "" : " and not '" + exclude + "'"));
  }
  for (const auto& [key, family] : families) groups[key.first].push_back(family);
  syllabus = plan_lessons({rows.begin(), rows.end()});
}

}  // namespace weft::random
