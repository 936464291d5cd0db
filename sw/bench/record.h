// Recorded cycle counts, which later runs must not exceed by much.
#pragma once

#include <string>

#include "results.h"
#include "sw/formats/table.h"

namespace weft::bench {

// As CSV: suite, kernel, n, cycles.
std::string record_of(const Results& results);

// Throws std::runtime_error unless the file has those columns.
formats::Table read_record(const std::string& file);

// Fails each row that takes more than 2% longer than in `record`, or is not there.
void hold_to(formats::Table record, Table& table);

}  // namespace weft::bench
