// CSV tables with a row for each kernel and size, in the columns `kernel` and `n`.
#pragma once

#include <algorithm>
#include <cstdint>

#include "results.h"
#include "sw/formats/number.h"
#include "sw/formats/table.h"

namespace weft::bench {

// What the table has for the row's kernel and size. Empty if it has no such row or column.
inline std::string_view text_for(const Row& row, const formats::Table& table,
                                 std::string_view column) {
  const std::string n = std::to_string(row.n);
  const auto found = std::ranges::find_if(table.rows, [&](const formats::Row& line) {
    return table.cell(line, "kernel") == row.kernel && table.cell(line, "n") == n;
  });
  return found == table.rows.end() ? "" : table.cell(*found, column);
}

inline std::optional<uint64_t> count_for(const Row& row, const formats::Table& table,
                                         std::string_view column) {
  return formats::number_in<uint64_t>(text_for(row, table, column));
}

}  // namespace weft::bench
