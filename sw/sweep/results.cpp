#include "sw/sweep/results.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <span>

#include "sw/formats/number.h"
#include "weft/errors.h"
#include "weft/read_file.h"
#include "weft/registers.h"

namespace weft::sweep {
namespace {

using formats::number_in;
using formats::Panel;
using formats::Series;

std::span<const std::string> axes_of(const Row& row) {
  return std::span(row).subspan(first_axis, row.size() - first_axis - result_columns().size());
}

// In the order in which they first appear.
class Distinct {
 public:
  size_t place(const std::string& value) {
    const auto [found, is_new] = places_.try_emplace(value, values.size());
    if (is_new) values.push_back(value);
    return found->second;
  }

  Row values;

 private:
  std::map<std::string, size_t> places_;
};

// Numbers that grow by like factors are best spaced evenly.
bool is_geometric(const Row& values) {
  std::vector<double> numbers;
  for (const std::string& value : values) numbers.push_back(number_in(value).value_or(0));
  std::ranges::sort(numbers);
  const double low = numbers.front(), middle = numbers[(numbers.size() - 1) / 2];
  return numbers.size() > 2 && low > 0 && middle - low < (numbers.back() - low) / 4;
}

}  // namespace

const Row& result_columns() {
  static const Row columns = [] {
    Row names{"status", "output", "flops_per_cycle", "mflops"};
    for (const registers::Info& counter : registers::counters) names.emplace_back(counter.name);
    names.emplace_back("id");
    return names;
  }();
  return columns;
}

Row header_of(const Row& axes) {
  Row header{"point", "points", "sweep"};
  header.insert(header.end(), axes.begin(), axes.end());
  header.insert(header.end(), result_columns().begin(), result_columns().end());
  for (const std::string& name : axes) {
    if (std::ranges::count(header, name) > 1) {
      throw Error(
          fmt::format("{} is a column of the results: give the variable another name", name));
    }
  }
  return header;
}

// The letter keeps a spreadsheet from taking it for a number.
std::string id_of(std::string_view description) {
  return fmt::format("p{:016x}", std::hash<std::string_view>()(description));
}

Table read_results(const std::string& file) {
  Table table = Table::parse(read_file(file));
  if (table.header.empty()) return table;
  const size_t status = table.find("status").value_or(0);
  if (status < first_axis + 2 || table.header.front() != "point" || table.header.back() != "id") {
    throw Error(
        fmt::format("{} is not a table of weft sweep, whose first line has commas between "
                    "columns from 'point' to 'id'",
                    file));
  }
  const auto is_whole = [length = id_of("").size()](const Row& row) {
    return row.back().size() == length && number_in<size_t>(row[0]) &&
           number_in<size_t>(row[count_column]);
  };
  if (!table.rows.empty() && !is_whole(table.rows.back())) table.rows.pop_back();
  const auto damaged = std::ranges::find_if_not(table.rows, is_whole);
  if (damaged != table.rows.end()) {
    throw Error(fmt::format("{}:{}: this row lacks its numbers or its id; remove it", file,
                            damaged - table.rows.begin() + 2));
  }

  const auto axes_end = static_cast<std::ptrdiff_t>(status);
  Table current{header_of({table.header.begin() + first_axis, table.header.begin() + axes_end})};
  for (const Row& row : table.rows) current.rows.emplace_back(row.begin(), row.begin() + axes_end);
  for (const std::string& name : result_columns()) {
    const std::optional<size_t> column = table.find(name);
    for (size_t i = 0; i < table.rows.size(); ++i) {
      current.rows[i].push_back(column ? table.rows[i][*column] : "");
    }
  }
  return current;
}

Table merge(const std::vector<std::string>& files) {
  Table all;
  std::map<size_t, Row> points;
  for (const std::string& file : files) {
    Table part = read_results(file);
    if (points.empty()) all.header = part.header;
    for (const Row& row : part.rows) {
      if (part.header != all.header ||
          (!points.empty() && row[sweep_column] != points.begin()->second[sweep_column])) {
        throw Error(fmt::format("{} is of another sweep than the files before it", file));
      }
      // A point that failed may have been run again.
      Row& known = points.try_emplace(std::stoull(row[0]), row).first->second;
      if (row[row.size() - result_columns().size()] == status_ok) known = row;
    }
  }
  if (points.empty()) throw Error("these files have no results");
  for (auto& [number, row] : points) all.rows.push_back(std::move(row));
  return all;
}

void check_chart(const Row& header, const Options& options) {
  if (!options.x.empty() && std::ranges::count(axes_of(header), options.x) == 0) {
    throw Error(
        fmt::format("--x is '{}': give one of {}", options.x, fmt::join(axes_of(header), ", ")));
  }
  const auto figures = std::span(result_columns()).subspan(1, result_columns().size() - 2);
  if (std::ranges::count(figures, options.y) == 0) {
    throw Error(fmt::format("--y is '{}': give one of {}", options.y, fmt::join(figures, ", ")));
  }
}

std::vector<Panel> chart(const Table& results, const Options& options) {
  const auto names = axes_of(results.header);
  std::vector<Distinct> axes(names.size());
  for (const Row& row : results.rows) {
    for (size_t a = 0; a < axes.size(); ++a) axes[a].place(row[first_axis + a]);
  }
  const auto count = [](const Distinct& axis) { return axis.values.size(); };
  size_t x = std::ranges::max_element(axes.begin() + 1, axes.end(), {}, count) - axes.begin();
  if (count(axes[x]) <= 1) x = 0;
  if (!options.x.empty()) x = std::ranges::find(names, options.x) - names.begin();
  const size_t y = results.find(options.y).value_or(0), status = first_axis + names.size();

  Panel blank{.title = options.y, .x_label = names[x], .y_label = options.y};
  const auto is_number = [](const std::string& value) { return number_in(value).has_value(); };
  if (!std::ranges::all_of(axes[x].values, is_number)) blank.categories = axes[x].values;
  blank.log_x = blank.categories.empty() && !results.rows.empty() && is_geometric(axes[x].values);
  std::vector<Panel> panels(x == 0 ? 1 : count(axes[0]), blank);
  std::vector<Distinct> lines(panels.size());
  for (const Row& row : results.rows) {
    const size_t p = x == 0 ? 0 : axes[0].place(row[first_axis]);
    if (x != 0) panels[p].title = row[first_axis];
    const std::optional<double> figure = number_in(row[y]);
    if (row[status] != status_ok || !figure) continue;
    Row settings;
    for (size_t a = 1; a < axes.size(); ++a) {
      if (a == x || count(axes[a]) == 1) continue;
      settings.push_back(fmt::format("{}={}", names[a], row[first_axis + a]));
    }
    const std::string name = fmt::to_string(fmt::join(settings, ", "));
    const size_t line = lines[p].place(name);
    if (line == panels[p].series.size()) panels[p].series.push_back({name});
    const std::string& value = row[first_axis + x];
    const double place =
        blank.categories.empty() ? std::stod(value) : static_cast<double>(axes[x].place(value));
    panels[p].series[line].points.push_back({place, *figure});
  }
  for (Panel& panel : panels) {
    for (Series& series : panel.series) std::ranges::sort(series.points, {}, &Series::Point::x);
  }
  return panels;
}

}  // namespace weft::sweep
