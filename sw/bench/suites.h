// Builds and runs the two benchmark programs, and checks what they print.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "results.h"
#include "weft/device.h"

namespace weft::bench {

void build(Suite suite, const std::filesystem::path& elf);

// The rows in a program's output, with their failures and with the limits of `lanes` lanes.
std::vector<Row> read_rows(Suite suite, const std::string& output, unsigned lanes);

// `requests` are the library's KERNEL:N; with none, it runs its usual rows. The target iss
// counts instructions as cycles, so its rows have no rates.
Table measure(Suite suite, const std::string& target, const DeviceOptions& options,
              const std::vector<std::string>& requests);

}  // namespace weft::bench
