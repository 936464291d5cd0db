// Tables of text, and their CSV files.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace weft::formats {

using Row = std::vector<std::string>;

struct Table {
  Row header;
  std::vector<Row> rows{};

  // Takes a byte-order mark and any line ends. Empty rows are left out, and the others are filled
  // up to the header's length.
  static Table parse(std::string_view csv);

  [[nodiscard]] std::optional<size_t> find(std::string_view column) const;
  // Empty if there is no such column.
  [[nodiscard]] std::string_view cell(const Row& row, std::string_view column) const;
  [[nodiscard]] std::string csv() const;
};

// Text that a spreadsheet would take for a formula gets an apostrophe.
std::string csv_line(const Row& row);

}  // namespace weft::formats
