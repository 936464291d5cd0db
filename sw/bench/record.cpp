#include "record.h"

#include <fmt/format.h>

#include "cells.h"
#include "weft/errors.h"
#include "weft/read_file.h"

namespace weft::bench {
namespace {

const formats::Row record_columns{"suite", "kernel", "n", "cycles"};

}  // namespace

std::string record_of(const Results& results) {
  formats::Table record{record_columns};
  for (const auto& [suite, rows] : results.tables) {
    for (const Row& row : rows) {
      record.rows.push_back(
          {name_of(suite), row.kernel, std::to_string(row.n), std::to_string(row.cycles)});
    }
  }
  return record.csv();
}

formats::Table read_record(const std::string& file) {
  formats::Table record = formats::Table::parse(read_file(file));
  for (const std::string& column : record_columns) {
    if (record.find(column)) continue;
    throw Error(fmt::format("{} is not from --record: its first line must have the columns {}",
                            file, fmt::join(record_columns, ",")));
  }
  return record;
}

void hold_to(formats::Table record, Table& table) {
  std::erase_if(record.rows, [&](const formats::Row& line) {
    return record.cell(line, "suite") != name_of(table.suite);
  });
  for (Row& row : table.rows) {
    if (!row.failure.empty()) continue;
    const auto recorded = count_for(row, record, "cycles");
    if (!recorded) {
      row.failure = "not recorded";
    } else if (100 * row.cycles > 102 * *recorded) {
      row.failure = fmt::format("more than 2% over the recorded {}", *recorded);
    } else if (row.cycles == 0 && *recorded != 0) {
      row.failure = "no longer fits";
    }
  }
}

}  // namespace weft::bench
