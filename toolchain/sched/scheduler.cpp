#include "weft/scheduler.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "pipeline.h"
#include "writer.h"

namespace weft::sched {
namespace {

// What a new form must save, as a share of the cycles. The vector unit's model is the rougher.
constexpr double least_gain = 0.01, least_vector_gain = 0.05, least_unrolling_gain = 0.07;

// Where the code does not tell how often a loop runs.
constexpr double usual_iterations = 100, usual_strips = 32;

constexpr unsigned most_chosen_copies = 8;
constexpr size_t longest_chosen_body = 256;

Timeline timeline_of(Code code, unsigned copies, const LatencyTable& table) {
  const Memory addresses(code, {});
  Timeline result = timeline(code, table);
  result.unroll = copies;
  return result;
}

// Chooses a loop's new form.
class Planner {
 public:
  Planner(const Loop& loop, const LatencyTable& table, const Options& options, LoopReport& report)
      : loop_(loop), table_(table), options_(options), report_(report) {
    for (const Instruction& instruction : loop.code) {
      if (!instruction.is_vector()) continue;
      if (table.vector.lanes == 0) {
        throw Refusal(fmt::format("line {} is a vector instruction, and {} has no vector unit",
                                  instruction.line, table.name));
      }
      is_vector_ = true;
      report.elements = std::max(report.elements, elements_of(instruction, table));
    }
    report.versions.push_back(timeline_of(loop.code, 1, table));
    const auto segment = std::ranges::find_if(loop.code, &Instruction::is_segmented);
    if (options.unroll == 0 && segment != loop.code.end()) {
      report.notes.push_back(fmt::format(
          "left as it is without --unroll: the timing of line {}, a segment access, is too "
          "uncertain to promise a gain",
          segment->line));
      return;
    }
    try_in_place();
    if (options.unroll == 1) return;
    try {
      try_unrolling();
    } catch (const Refusal& refusal) {
      if (!unrolled_) report.notes.push_back(fmt::format("not unrolled: {}", refusal.what()));
    }
    if (unrolled_) describe(*unrolled_);
  }

  [[nodiscard]] std::optional<std::string> write(const Writer& writer) const {
    if (unrolled_) return writer.unrolled(*unrolled_, report_.versions.back().unroll, in_place_);
    if (in_place_) return writer.in_place(*in_place_);
    return {};
  }

 private:
  void try_in_place() {
    Block block = schedule_in_place(loop_, table_, options_);
    const Timeline written = report_.versions.front();
    const Timeline scheduled = timeline_of(block.whole(), 1, table_);
    const bool gains =
        scheduled.cycles < written.cycles * (1 - (is_vector_ ? least_vector_gain : least_gain));
    report_.versions.push_back(gains ? scheduled : written);
    if (!gains) return;
    in_place_ = std::move(block);
    report_.chosen = 1;
  }

  // Cycles an iteration, with the set-up, two more mispredictions and the iterations left over.
  [[nodiscard]] double cost_of(const Unrolled& unrolled, const Timeline& pass,
                               const Trip& trip) const {
    double iterations = is_vector_ ? usual_strips : usual_iterations;
    double left = (pass.unroll - 1) / 2.0;
    if (trip.iterations) {
      iterations = std::ceil(*trip.iterations / (trip.strip_vset ? report_.elements : 1));
      left = std::fmod(iterations, pass.unroll);
    }
    const size_t around = unrolled.setup.size() + 2 * unrolled.restore.size() + 1;
    const double setup = static_cast<double>(around) + 2 * table_.mispredict;
    const double singly = report_.versions.at(1).cycles;
    return (setup + left * singly + (iterations - left) * pass.cycles_an_iteration()) / iterations;
  }

  void try_unrolling() {
    const Trip trip(loop_);
    double best = report_.versions.at(1).cycles;
    for (unsigned copies = options_.unroll ? options_.unroll : 2;; copies *= 2) {
      Unrolled unrolled = unroll(loop_, trip, copies, table_, options_);
      const Timeline pass = timeline_of(unrolled.block.whole(), copies, table_);
      const double cost = cost_of(unrolled, pass, trip);
      if (options_.unroll || cost < best * (1 - least_unrolling_gain)) {
        best = cost;
        unrolled_ = std::move(unrolled);
        report_.versions.resize(2);
        report_.versions.push_back(pass);
        report_.chosen = 2;
      }
      if (options_.unroll || copies == most_chosen_copies ||
          2 * copies * loop_.code.size() > longest_chosen_body) {
        break;
      }
    }
    if (!unrolled_) throw Refusal("it would gain too little");
  }

  void describe(const Unrolled& unrolled) {
    std::string note =
        fmt::format("{} instructions run before the first pass", unrolled.setup.size());
    if (unrolled.overlap_checks) note += "; they also check that the arrays lie far enough apart";
    report_.notes.push_back(note);

    for (const Instruction& move : unrolled.restore) {
      report_.notes.push_back(
          fmt::format("{} waits in {} meanwhile", isa::x_name(move->rd), isa::f_name(move->rs1)));
    }
    const Registers taken =
        (named_in(unrolled.setup) | named_in(unrolled.block.body)) & loop_.free_registers();
    note = "it uses these free registers:";
    for (unsigned r = 0; r < taken.size(); ++r) {
      if (taken[r]) note += " " + register_name(r);
    }
    if (taken.any()) report_.notes.push_back(note);
  }

  const Loop& loop_;
  const LatencyTable& table_;
  const Options& options_;
  LoopReport& report_;
  bool is_vector_ = false;
  std::optional<Block> in_place_;
  std::optional<Unrolled> unrolled_;
};

struct Candidate {
  Extent extent;
  LoopReport report;
  std::vector<std::string> names;
};

std::vector<Candidate> find_candidates(const Program& program, const Source& source) {
  std::vector<Candidate> candidates;
  for (const Extent extent : innermost_loops(program)) {
    Candidate candidate{extent, {}, program.nodes[extent.first].labels};
    LoopReport& report = candidate.report;
    report.first_line = program.nodes[extent.first].instruction.line;
    report.last_line = program.nodes[extent.last].instruction.line;
    const std::string_view closing = source[report.last_line].code;
    for (const std::string& label : candidate.names) {
      if (closing.ends_with(label)) report.label = label;
    }
    unsigned top = report.first_line;  // A line of labels belongs to the loop below it.
    while (top > 1 && source[top].labels.empty() && source[top - 1].code.empty()) --top;
    for (; top <= report.last_line; ++top) candidate.names.push_back(std::to_string(top));
    candidates.push_back(std::move(candidate));
  }
  std::ranges::stable_sort(candidates, {}, [](const Candidate& c) { return c.report.first_line; });
  return candidates;
}

void keep_named(std::vector<Candidate>& candidates, const std::vector<std::string>& names,
                const std::string& file) {
  for (const std::string& name : names) {
    const auto has_it = [&](const Candidate& c) { return std::ranges::count(c.names, name) != 0; };
    if (std::ranges::any_of(candidates, has_it)) continue;
    std::string places;
    for (const Candidate& candidate : candidates) {
      places += fmt::format("{} {}", places.empty() ? "they start at lines" : ",",
                            candidate.report.first_line);
    }
    throw std::runtime_error(fmt::format("{}: '{}' is no label or line of an innermost loop: {}",
                                         file, name, places.empty() ? "there is none" : places));
  }
  std::erase_if(candidates, [&](const Candidate& candidate) {
    return std::ranges::find_first_of(candidate.names, names) == candidate.names.end();
  });
}

}  // namespace

Result schedule(std::string_view text, const std::string& name, const LatencyTable& table,
                const Options& options) {
  if (options.unroll > Options::most_copies) {
    throw std::runtime_error(
        fmt::format("a loop is unrolled {} times at most", Options::most_copies));
  }
  AssemblyOptions assembly = options.assembly;
  assembly.listing = true;
  const Program program(assemble(text, name, assembly));
  const Source source(text);
  std::vector<Candidate> candidates = find_candidates(program, source);
  if (!options.loops.empty()) keep_named(candidates, options.loops, name);

  std::string prefix = ".Lsched";
  while (text.find(prefix) != std::string_view::npos) prefix += 'x';

  const std::vector<size_t> by_distance = branches_by_distance(program, source);
  Result result{name, table.name, "", {}};
  unsigned copied = 0;
  for (auto& [extent, report, names] : candidates) {
    try {
      const Loop loop(program, source, by_distance, extent);
      const Writer writer(source, loop, prefix + std::to_string(report.first_line));
      if (const auto lines = Planner(loop, table, options, report).write(writer)) {
        result.text += source.lines(copied + 1, report.first_line - 1) + *lines;
        copied = report.last_line;
      }
    } catch (const Refusal& refusal) {
      if (!options.loops.empty()) {
        throw std::runtime_error(fmt::format("{}:{}: cannot schedule this loop: {}", name,
                                             report.first_line, refusal.what()));
      }
      report.notes.push_back(fmt::format("left as it is: {}", refusal.what()));
    }
    result.loops.push_back(std::move(report));
  }
  result.text += source.lines(copied + 1, source.size());

  // The file may depend on the size of its code in ways that only the assembler can see.
  if (copied != 0) assemble(result.text, name + " (as scheduled)", options.assembly);
  return result;
}

}  // namespace weft::sched
