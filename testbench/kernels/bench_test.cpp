// `weft bench`, and through it the benchmarks' results and speed: cycle counts are deterministic.
#include <nlohmann/json.hpp>

#include "sw/bench/record.h"
#include "sw/bench/suites.h"
#include "testbench/model/accuracy.h"

namespace weft::test {
namespace {

const Words weft_bench{weft_command, "bench"};

void expect_success(const Words& options) {
  const Outcome outcome = execute(weft_bench + options);
  BOOST_TEST(outcome.exit_code == 0, outcome.out << outcome.err);
}

// After a change that is meant to cost or save cycles: ./run record. The timed model must follow.
void hold_to_record(const std::string& config, const std::string& suite, Words options = {}) {
  if (has_reference_clang) {
    options = options + Words{"--recorded", source_folder / "sw/bench/cycles" / (config + ".csv")};
  }
  const std::string on_rtl = scratch("rtl.csv"), on_model = scratch("model.csv");
  const Words rows{"--config", config, "--suite", suite};
  expect_success(rows + options + Words{"--record", on_rtl});
  expect_success(rows + Words{"--target", "model", "--record", on_model});
  Accuracy accuracy;
  accuracy.add_rows(read_file(on_rtl), read_file(on_model));
  accuracy.check(config + ", " + suite);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(cycles)

BOOST_AUTO_TEST_CASE(compiled_on_lanes1) { hold_to_record("lanes1", "compiled", {"--check"}); }
BOOST_AUTO_TEST_CASE(compiled_on_lanes2) { hold_to_record("lanes2", "compiled", {"--check"}); }
BOOST_AUTO_TEST_CASE(compiled_on_lanes4) { hold_to_record("lanes4", "compiled", {"--check"}); }
BOOST_AUTO_TEST_CASE(library_on_lanes4) { hold_to_record("lanes4", "library"); }

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(checksums)

BOOST_AUTO_TEST_CASE(on_the_model) {
  expect_success({"--target", "iss", "--config", "lanes8"});
  expect_success({"--target", "iss", "--config", "lanes1", "--set", "memory=256KiB"});
}

BOOST_AUTO_TEST_CASE(on_qemu_and_spoilt) {
  const auto failures = [](const std::string& output) {
    std::string text;
    for (const bench::Row& row : read_rows(bench::Suite::Compiled, output, 4)) {
      if (!row.failure.empty()) text += row.kernel + ": " + row.failure + "; ";
    }
    return text;
  };
  const std::string elf = scratch("kernels.elf");
  build(bench::Suite::Compiled, elf);
  std::string output = execute(on_qemu + Words{elf}).out;
  BOOST_TEST(failures(output) == "");

  output.replace(output.find("0888f57d"), 1, "1").erase(output.find("isum,1000"));
  BOOST_TEST(failures(output) == "daxpy: wrong result; isum: missing; ");
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(command)

BOOST_AUTO_TEST_CASE(two_percent_over_the_record_is_the_most) {
  bench::Table table{bench::Suite::Library, {{"a", 1, 1020}, {"a", 2, 1021}, {"b", 1, 5}}};
  hold_to(formats::Table::parse(
              "suite,kernel,n,cycles\nlibrary,a,1,1000\nlibrary,a,2,1000\ncompiled,b,1,5\n"),
          table);
  BOOST_TEST(table.rows[0].failure == "");
  BOOST_TEST(table.rows[1].failure == "more than 2% over the recorded 1000");
  BOOST_TEST(table.rows[2].failure == "not recorded");
}

BOOST_AUTO_TEST_CASE(a_slower_row_fails_and_is_not_recorded) {
  const std::string old = "suite,kernel,n,cycles\nlibrary,ddot,64,10\n";
  const std::string file = write_scratch("cycles.csv", old);
  const Outcome outcome =
      execute(weft_bench + Words{"ddot:64", "--recorded", file, "--record", file});
  BOOST_TEST(outcome.exit_code == 1);
  BOOST_TEST(contains(outcome.out, "FAILED: more than 2% over the recorded 10"));
  BOOST_TEST(read_file(file) == old);

  expect_success({"ddot:64", "--record", file});
  expect_success({"ddot:64", "--recorded", file});
}

BOOST_AUTO_TEST_CASE(a_record_may_come_from_a_spreadsheet_and_is_not_overwritten) {
  const std::string saved = "\xef\xbb\xbf\"suite\",kernel,n,cycles\r\n\"library\",ddot,64,9999\r\n";
  const std::string file = write_scratch("saved.csv", saved);
  expect_success({"--target", "model", "ddot:64", "--recorded", file});
  const auto refused = [](const Words& options, const char* reason) {
    const Outcome outcome = execute(weft_bench + options);
    BOOST_TEST(outcome.exit_code == 125);
    BOOST_TEST(contains(outcome.err, reason));
  };
  refused({"--recorded", file, "--json", file}, "named twice");
  refused({"--svg", file, "--record", file}, "named twice");
  BOOST_TEST(read_file(file) == saved);
  refused({"--recorded", write_scratch("other.csv", "suite;kernel;n;cycles\n")},
          "must have the columns suite,kernel,n,cycles");
}

BOOST_AUTO_TEST_CASE(the_figures_follow_from_the_cycles) {
  const std::string json = scratch("bench.json"), svg = scratch("bench.svg");
  expect_success({"daxpy:1024", "saxpy:1024", "dgemm:1000", "--json", json, "--svg", svg});
  const auto rows = nlohmann::json::parse(read_file(json)).at("library").at("rows");
  const auto amount = [&](int row, const char* figure) {
    return std::lround(rows[row].at(figure).get<double>() * rows[row].at("cycles").get<double>());
  };
  BOOST_TEST(amount(0, "flops_per_cycle") == 2048);
  BOOST_TEST(amount(0, "share_of_peak") == 256);
  BOOST_TEST(amount(0, "share_of_limit") == 256);
  BOOST_TEST(amount(0, "ratio_to_ara") == 1645);
  BOOST_TEST(amount(1, "share_of_peak") == 128);
  BOOST_TEST(rows[2].at("cycles").is_null());
  BOOST_TEST(contains(read_file(svg), ">daxpy 1024</text>"));
}

BOOST_AUTO_TEST_CASE(an_unknown_kernel_gets_the_names) {
  const Outcome outcome = execute(weft_bench + Words{"--target", "iss", "gemm:8"});
  BOOST_TEST(outcome.exit_code == 125);
  BOOST_TEST(contains(outcome.err, "'gemm:8' is not KERNEL:N"));
  BOOST_TEST(contains(outcome.err, " dgemm "));
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace weft::test
