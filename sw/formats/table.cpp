#include "sw/formats/table.h"

#include <csv.h>

#include <algorithm>

#include "sw/formats/number.h"

namespace weft::formats {

Table Table::parse(std::string_view csv) {
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  if (csv.starts_with(byte_order_mark)) csv.remove_prefix(byte_order_mark.size());
  using Rows = std::vector<Row>;
  const auto field = [](void* text, size_t length, void* rows) {
    static_cast<Rows*>(rows)->back().emplace_back(static_cast<const char*>(text), length);
  };
  const auto line_end = [](int, void* rows) { static_cast<Rows*>(rows)->emplace_back(); };
  Rows rows(1);
  csv_parser parser{};
  csv_init(&parser, 0);
  csv_parse(&parser, csv.data(), csv.size(), field, line_end, &rows);
  csv_fini(&parser, field, line_end, &rows);
  csv_free(&parser);

  std::erase_if(rows, [](const Row& row) { return std::ranges::all_of(row, &std::string::empty); });
  if (rows.empty()) return {};
  Table table{rows.front()};
  rows.erase(rows.begin());
  table.rows = std::move(rows);
  for (Row& row : table.rows) row.resize(table.header.size());
  return table;
}

std::optional<size_t> Table::find(std::string_view column) const {
  const auto found = std::ranges::find(header, column);
  return found == header.end() ? std::nullopt : std::optional<size_t>(found - header.begin());
}

std::string_view Table::cell(const Row& row, std::string_view column) const {
  const std::optional<size_t> place = find(column);
  return place ? row[*place] : std::string_view();
}

std::string Table::csv() const {
  std::string text = csv_line(header);
  for (const Row& row : rows) text += csv_line(row);
  return text;
}

std::string csv_line(const Row& row) {
  std::string line;
  for (std::string field : row) {
    const size_t start = field.find_first_not_of(" \t\r\n");
    if (start != std::string::npos && field.find_first_of("=+-@") == start && !number_in(field)) {
      field.insert(0, "'");
    }
    if (field.find_first_of(",;\" \t\r\n") != std::string::npos) {
      std::string quoted(2 * field.size() + 2, '\0');
      quoted.resize(csv_write(quoted.data(), quoted.size(), field.data(), field.size()));
      field = quoted;
    }
    line += field + ',';
  }
  line.back() = '\n';
  return line;
}

}  // namespace weft::formats
