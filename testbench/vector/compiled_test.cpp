// Vectorized C on the RTL gives what the same C gives without vectors.
#include "testbench/host/support.h"

namespace weft::test {
namespace {

std::string output_of(const Words& flags, const Words& runner) {
  const std::string elf = scratch("loops.elf");
  const Outcome build = execute(Words{weft_command, "cc", "-fno-math-errno", "-o", elf} + flags +
                                Words{source_folder / "testbench/vector/loops.c"});
  BOOST_REQUIRE_MESSAGE(build.exit_code == 0, build.err);
  const Outcome run = execute(runner + Words{elf});
  BOOST_REQUIRE_MESSAGE(run.exit_code == 0, run.err);
  return run.out;
}

}  // namespace

BOOST_AUTO_TEST_CASE(compiled_loops_match_their_scalar_build) {
  const std::string expected = output_of({"-march=rv64gc"}, on_qemu);
  BOOST_REQUIRE(contains(expected, "last_match"));
  const Words lanes1{weft_command, "run", "--check", "--config", "lanes1"};
  const Words lanes4{weft_command, "run", "--check", "--config", "lanes4"};
  BOOST_TEST(output_of({"-O2"}, lanes1) == expected);
  BOOST_TEST(output_of({"-O3", "-ffast-math"}, lanes4) == expected);
  BOOST_TEST(output_of({"-O3", "-mllvm", "-riscv-v-register-bit-width-lmul=8"}, lanes4) ==
             expected);
}

}  // namespace weft::test
