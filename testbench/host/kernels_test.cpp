// The kernel set of sw/bench: its checksums, and its speed, since cycle counts are deterministic.
#include "support.h"
#include "weft/config.h"

namespace weft::test {
namespace {

std::string bench(std::string_view file) { return source_folder / "sw/bench" / file; }

std::string compile_kernels() {
  std::string elf = scratch("kernels.elf");
  const Outcome outcome = execute(
      {weft_command, "cc", "-O3", "-fno-math-errno", "-fassociative-math", "-fno-signed-zeros",
       "-fno-trapping-math", "-ffp-contract=fast", "-march=rv64imfd_zicsr_zve64d_zvl128b",
       "-ffreestanding", bench("harness.c"), bench("kernels.c"), "-o", elf});
  BOOST_REQUIRE_MESSAGE(outcome.exit_code == 0, outcome.err);
  return elf;
}

// Returns the harness's table, once `compare` has accepted it.
std::string run_and_compare(const Words& runner, const Words& compare_options = {}) {
  const Outcome run = execute(runner + Words{compile_kernels()});
  BOOST_REQUIRE_MESSAGE(run.exit_code == 0, run.out << run.err);
  const Outcome comparison = execute(Words{bench("compare")} + compare_options, run.out);
  BOOST_TEST(comparison.exit_code == 0, comparison.out << comparison.err);
  return run.out;
}

Words checked(const std::string& config) {
  return {weft_command, "run", "--target", "rtl", "--config", config, "--check"};
}

}  // namespace

BOOST_AUTO_TEST_SUITE(kernels)

BOOST_AUTO_TEST_CASE(iss) {
  run_and_compare(on_qemu);
  run_and_compare(on_iss + Words{"--config", "lanes1", "--set", "memory=256KiB"});
  run_and_compare(on_iss + Words{"--config", "lanes8"});
}

BOOST_AUTO_TEST_CASE(lanes1) { run_and_compare(checked("lanes1")); }

BOOST_AUTO_TEST_CASE(lanes2) { run_and_compare(checked("lanes2"), {"--lanes", "2"}); }

BOOST_AUTO_TEST_CASE(lanes4) {
  const std::string table = run_and_compare(checked("lanes4"), {"--lanes", "4", "--at-least", "2"});
  const std::string row = "\ndaxpy,1000,";
  BOOST_REQUIRE(contains(table, row));
  const double cycles = std::stod(table.substr(table.find(row) + row.size()));
  BOOST_TEST(2 * 1000 / cycles / Config::load("lanes4").peak_flops_per_cycle() >= 0.7);
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace weft::test
