#include <fmt/format.h>

#include <atomic>
#include <map>
#include <mutex>
#include <set>

#include "sw/formats/number.h"
#include "sw/jobs/compile.h"
#include "sw/jobs/files.h"
#include "sw/jobs/interrupts.h"
#include "sw/jobs/workers.h"
#include "sw/sweep/journal.h"
#include "sw/sweep/results.h"
#include "sw/sweep/trial.h"
#include "weft/output_file.h"
#include "weft/shard.h"

namespace weft::sweep {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view way_out = "note: give another --csv, or --fresh to replace the file";

// A shard has no chart unless it is asked for one.
Options with_file_names(Options options, const Shard& shard) {
  if (options.csv.empty()) {
    options.csv =
        shard.parts == 1 ? "sweep.csv" : fmt::format("sweep-{}-of-{}.csv", shard.part, shard.parts);
  }
  if (options.svg.empty() && shard.parts == 1) {
    options.svg = fs::path(options.csv).replace_extension(".svg");
  }
  jobs::check_outputs({options.csv, options.svg}, options.programs);
  jobs::check_outputs({options.svg}, options.merge);
  return options;
}

// Writes the chart, and tells how it went. Returns the exit code.
int conclude(const Table& table, const Options& options) {
  if (!options.svg.empty()) write_file(options.svg, plot(chart(table, options)));
  const size_t status = table.header.size() - result_columns().size();
  size_t invalid = 0, failed = 0, uncharted = 0;
  for (const Row& row : table.rows) {
    if (row[status].starts_with(status_invalid)) {
      ++invalid;
    } else if (row[status] != status_ok && failed++ == 0) {
      fmt::print(stderr, "weft: point {} failed: {}\n", row[0], row[status]);
    } else if (row[status] == status_ok && !formats::number_in(table.cell(row, options.y))) {
      ++uncharted;
    }
  }
  if (uncharted != 0 && !options.svg.empty()) {
    fmt::print(stderr, "weft: the chart lacks {} of the points, whose {} is not a number\n",
               uncharted, options.y);
  }
  fmt::print("{}{}{}: {} ok, {} failed, {} invalid\n", options.csv, options.svg.empty() ? "" : ", ",
             options.svg, table.rows.size() - failed - invalid, failed, invalid);
  return failed == 0 ? 0 : 1;
}

int run_merge(const Options& options) {
  Table table = merge(options.merge);
  // What the table already has must not be lost.
  const Table old = fs::exists(options.csv) ? read_results(options.csv) : Table();
  if (!options.fresh && !old.rows.empty()) {
    if (old.rows.front()[sweep_column] != table.rows.front()[sweep_column]) {
      throw Error(fmt::format("{} is of another sweep than these files\n{}", options.csv, way_out));
    }
    std::vector<std::string> files = options.merge;
    files.push_back(options.csv);
    table = merge(files);
  }
  check_chart(table.header, options);
  Journal(options.csv).replace(table);
  const int exit_code = conclude(table, options);
  const std::string& points = table.rows.front()[count_column];
  if (std::to_string(table.rows.size()) == points) return exit_code;
  size_t missing = 1;
  while (missing <= table.rows.size() && table.rows[missing - 1][0] == std::to_string(missing)) {
    ++missing;
  }
  fmt::print(stderr, "weft: the files have {} of {} points; the first that is missing is {}\n",
             table.rows.size(), points, missing);
  return 1;
}

class Sweep {
 public:
  Sweep(const Options& options, const Shard& shard)
      : options_(options), shard_(shard), grid_(options), header_(header_of(grid_.names())) {
    check_chart(header_, options);
    Row program_ids;
    for (const std::string& file : options.programs) {
      program_ids.push_back(id_of(programs_.emplace_back(jobs::program_of(file)).image()));
    }
    for (size_t index = 0; index < grid_.size(); ++index) {
      const Point point = grid_.at(index);
      ids_.push_back(id_of(fmt::format("{}\n{}\n{}\n{}", options.target, program_ids[point.program],
                                       point.config.toml(), fmt::join(point.arguments, "\n"))));
    }
    id_ = id_of(fmt::to_string(fmt::join(ids_, "")));
  }

  int run() {
    Journal journal(options_.csv);
    resume();
    journal.replace(table());
    std::vector<size_t> left;
    for (size_t index = 0; index < grid_.size(); ++index) {
      const auto known = results_.find(ids_[index]);
      const bool is_done = known != results_.end() && known->second.front() == status_ok;
      if (shard_.has(index) && !is_done) left.push_back(index);
    }
    if (!results_.empty()) {
      fmt::print(stderr, "weft: {} has {} results, and {} are left to run\n", options_.csv,
                 results_.size(), left.size());
    }
    run_all(left, journal);
    const Table all = table();
    journal.replace(all);
    return conclude(all, options_);
  }

 private:
  void resume() {
    const Table old = read_results(options_.csv);
    if (options_.fresh) return;
    const std::set<std::string> wanted(ids_.begin(), ids_.end());
    for (const Row& row : old.rows) {
      if (!wanted.contains(row.back())) {
        throw Error(fmt::format(
            "point {} of {} is of another program, machine or arguments than this sweep has\n"
            "{}",
            row[0], options_.csv, way_out));
      }
      results_[row.back()].assign(row.end() - std::ssize(result_columns()), row.end() - 1);
    }
  }

  [[nodiscard]] Row row_of(size_t index, const Row& results) const {
    Row row{std::to_string(index + 1), std::to_string(grid_.size()), id_};
    for (const Row& part : {grid_.at(index).values, results, Row{ids_[index]}}) {
      row.insert(row.end(), part.begin(), part.end());
    }
    return row;
  }

  [[nodiscard]] Table table() const {
    Table table{header_};
    for (size_t index = 0; index < grid_.size(); ++index) {
      const auto found = results_.find(ids_[index]);
      if (found != results_.end()) table.rows.push_back(row_of(index, found->second));
    }
    return table;
  }

  void run_all(const std::vector<size_t>& points, const Journal& journal) {
    std::atomic<size_t> next = 0;
    std::mutex mutex;
    size_t done = 0;
    const auto work = [&](const std::stop_token& stop) {
      for (size_t i = 0; !stop.stop_requested() && (i = next++) < points.size();) {
        jobs::Interrupts::check();
        const Point point = grid_.at(points[i]);
        const Row results = run_point(point, programs_[point.program], options_);
        const std::scoped_lock lock(mutex);
        journal.append(row_of(points[i], results_[ids_[points[i]]] = results));
        jobs::show_status(fmt::format("{} of {}", ++done, points.size()));
      }
    };
    try {
      jobs::run_workers(std::min<size_t>(options_.jobs, points.size()), work);
    } catch (const std::exception&) {
      fmt::print(stderr, "weft: stopped with {} of {} points run; the same command resumes\n", done,
                 points.size());
      throw;
    }
  }

  const Options& options_;
  Shard shard_;
  Grid grid_;
  Row header_;
  std::vector<Program> programs_;
  std::vector<std::string> ids_;
  std::string id_;
  std::map<std::string, Row> results_;  // by id
};

}  // namespace

int run(const Options& options) {
  const Shard shard(options.shard);
  const Options named = with_file_names(options, shard);
  if (!named.merge.empty()) return run_merge(named);
  if (named.programs.empty()) throw Error("give the programs to run, or --merge");
  const jobs::Interrupts interrupts;
  return Sweep(named, shard).run();
}

}  // namespace weft::sweep
