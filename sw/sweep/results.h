// A sweep's table. A row has a point's number, the count of all, an id of them all, the point's
// place on each axis, and what it gave.
#pragma once

#include <string>
#include <vector>

#include "sw/formats/plot.h"
#include "sw/formats/table.h"
#include "sw/sweep/options.h"

namespace weft::sweep {

using formats::Row;
using formats::Table;

inline constexpr size_t count_column = 1, sweep_column = 2, first_axis = 3;
inline constexpr std::string_view status_ok = "ok", status_invalid = "invalid: ";

// The columns after the axes. The first is the status, and the last the id.
const Row& result_columns();

Row header_of(const Row& axes);

// Stands for all that decides a point's results.
std::string id_of(std::string_view description);

// Leaves out a last row that was cut short, and brings the result columns up to date. Throws
// std::runtime_error unless it is a sweep's.
Table read_results(const std::string& file);

// Of the shards' files, in the order of the points. Throws if they are of different sweeps.
Table merge(const std::vector<std::string>& files);

// Throws std::runtime_error if the options name an axis or a column that the header lacks.
void check_chart(const Row& header, const Options& options);

// A panel for each program, and a line for each combination of the other axes.
std::vector<formats::Panel> chart(const Table& results, const Options& options);

}  // namespace weft::sweep
