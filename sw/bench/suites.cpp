#include "suites.h"

#include <fcntl.h>
#include <fmt/core.h>

#include "cells.h"
#include "sw/jobs/interrupts.h"
#include "weft/automatic.h"
#include "weft/compiler.h"
#include "weft/paths.h"
#include "weft/process.h"
#include "weft/read_file.h"

namespace weft::bench {
namespace {

using Csv = formats::Table;

std::filesystem::path sources() { return paths::shared("sw/bench"); }

// A right solution's is near 1.
constexpr double largest_residual = 16;

// The flops in the source, and how long one lane's arithmetic or its busiest kind of port needs.
struct Work {
  double flops, arithmetic, ports;
};

Work compiled_work(const std::string& kernel, double n, unsigned lanes) {
  constexpr double divide = 14;
  const double inner = (n - 2) * (n - 2), entries = 14 * n;
  const std::map<std::string, Work> table{{"daxpy", {2 * n, n, n}},
                                          {"saxpy", {2 * n, n / 2, n / 2}},
                                          {"mac", {2 * n, n, 1.5 * n}},
                                          {"ddot", {2 * n, n, n}},
                                          {"dgemv", {2 * n * n, n * n, n * n}},
                                          {"dgemm", {2 * n * n * n, n * n * n, n * n * n}},
                                          {"gather", {n, n, 1.25 * n}},
                                          {"scatter", {n, n, 1.25 * n}},
                                          {"transpose", {0, 0, n * n}},
                                          {"masked", {2 * n, 2 * n, 1.5 * n}},
                                          {"jacobi2d", {4 * inner, 4 * inner, 2 * inner}},
                                          {"hydro", {5 * n, 3 * n, 1.5 * n}},
                                          {"spmv", {2 * entries, entries, 1.25 * entries}},
                                          {"complex_mul", {6 * n, 4 * n, 2 * n}},
                                          {"divide", {2 * n, divide * n, n}},
                                          {"recurrence", {3 * n, divide * n * lanes, 0}},  // scalar
                                          {"brighten", {0, 0, n / 8}},
                                          {"isum", {0, n / 2, n / 4}}};
  return table.at(kernel);
}

// BLAS's letters for single precision, and so for twice the peak.
bool is_single(Suite suite, const std::string& kernel) {
  return suite == Suite::Compiled ? kernel == "saxpy" : kernel[0] == 's' || kernel[0] == 'c';
}

void set_rates(Row& row, Suite suite, Work work, const Csv& ara, unsigned lanes) {
  if (row.cycles == 0) return;
  row.ara = count_for(row, ara, fmt::format("ara_lanes{}", lanes));
  row.flops = work.flops;
  if (work.flops > 0) row.peak = lanes * (is_single(suite, row.kernel) ? 4 : 2);
  if (work.arithmetic > 0 || work.ports > 0) {
    row.limits = {{work.flops > 0 ? "FP" : "integer", work.arithmetic / lanes},
                  {"ports", work.ports / lanes}};
  }
}

Row row_for(const Csv& table, const formats::Row& line) {
  return {std::string(table.cell(line, "kernel")),
          formats::number_in<uint64_t>(table.cell(line, "n")).value()};
}

std::vector<Row> compiled_rows(const Csv& output, unsigned lanes) {
  const Csv reference = Csv::parse(read_file(sources() / "reference.csv"));
  std::vector<Row> rows;
  for (const formats::Row& line : reference.rows) {
    Row& row = rows.emplace_back(row_for(reference, line));
    row.cycles = count_for(row, output, "cycles").value_or(0);
    const std::string_view checksum = text_for(row, output, "checksum");
    if (checksum != reference.cell(line, "checksum") || row.cycles == 0) {
      row.failure = checksum.empty() ? "missing" : "wrong result";
    }
    set_rates(row, Suite::Compiled, compiled_work(row.kernel, row.n, lanes), reference, lanes);
  }
  return rows;
}

std::vector<Row> library_rows(const Csv& output, unsigned lanes) {
  const Csv ara = Csv::parse(read_file(sources() / "ara-tuned.csv"));
  std::vector<Row> rows;
  for (const formats::Row& line : output.rows) {
    const auto figure = [&](const char* name) {
      return std::stod(std::string(output.cell(line, name)));
    };
    Row& row = rows.emplace_back(row_for(output, line));
    row.cycles = formats::number_in<uint64_t>(output.cell(line, "cycles")).value();
    if (!output.cell(line, "residual").empty()) {
      row.residual = figure("residual");
      if (!(*row.residual < largest_residual)) row.failure = "wrong result";
    }
    set_rates(row, Suite::Library, {figure("flops"), figure("fp"), figure("ports")}, ara, lanes);
  }
  return rows;
}

std::string output_of(const std::filesystem::path& elf, const std::string& target,
                      DeviceOptions options, const std::vector<std::string>& arguments) {
  const std::filesystem::path file = elf.parent_path() / "output";
  const FileDescriptor output(open(file.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600));
  options.streams[1] = output.get();
  Device device = Device::open(target, options);
  device.load(Program(elf, elf.stem()));
  const Limits limits{.observer = [](const Progress&) { jobs::Interrupts::check(); }};
  if (const int code = device.launch_main(arguments).wait(limits).as<int>(); code != 0) {
    throw Error(fmt::format("the {} benchmark exited with {}", elf.stem().string(), code));
  }
  return read_file(file);
}

}  // namespace

void build(Suite suite, const std::filesystem::path& elf) {
  if (suite == Suite::Library)
    return build_executable(sources() / "library.cc", elf, {"-std=c++20"});
  // Ara was measured with these.
  build_executable(
      sources() / "kernels.c", elf,
      {"-O3", "-fno-math-errno", "-fassociative-math", "-fno-signed-zeros", "-fno-trapping-math",
       "-ffp-contract=fast", "-march=rv64imfd_zicsr_zve64d_zvl128b", "-ffreestanding",
       sources() / "harness.c"});
}

std::vector<Row> read_rows(Suite suite, const std::string& output, unsigned lanes) {
  return (suite == Suite::Compiled ? compiled_rows : library_rows)(Csv::parse(output), lanes);
}

Table measure(Suite suite, const std::string& target, const DeviceOptions& options,
              const std::vector<std::string>& requests) {
  const jobs::Interrupts until_the_folder_has_gone;
  const TemporaryFolder folder;
  const std::filesystem::path elf = folder.path() / fmt::format("{}.elf", name_of(suite));
  build(suite, elf);
  const std::string output = output_of(elf, target, options, requests);
  Table table{suite, read_rows(suite, output, options.config.lanes)};
  if (target == "iss") {
    for (Row& row : table.rows) row.peak = {}, row.limits = {}, row.ara = {};
    return table;
  }
  // The limits are those of the RTL's units, which the model's may beat.
  const Config& config = options.config;
  for (Row& row : table.rows) {
    if (config.split_fp || config.divide_interval < Config().divide_interval) row.limits = {};
    if (row.peak && !config.packed_fp32) row.peak = config.peak_flops_per_cycle();
  }
  const double width = without_auto(config).issue;
  const Csv instructions = Csv::parse(output_of(elf, "iss", {.config = options.config}, requests));
  for (Row& row : table.rows) {
    const auto count = count_for(row, instructions, "cycles");
    if (count && !row.limits.empty())
      row.limits.push_back({"issue", static_cast<double>(*count) / width});
  }
  return table;
}

}  // namespace weft::bench
