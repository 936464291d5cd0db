// What a run says, and what it leaves behind, when it traps, hangs or is interrupted.

#include <pty.h>
#include <unistd.h>

#include <nlohmann/json.hpp>

#include "sw/debug/profile.h"
#include "testbench/debug/background.h"
#include "weft/activity.h"
#include "weft/assembler.h"

namespace weft::test {
namespace {

// Runs the last line of a failure's message in a shell, and returns the wave that it leaves.
std::string replay(const Outcome& failure) {
  const std::string command = failure.err.substr(failure.err.rfind("\n  ") + 3);
  const Outcome again = execute({"sh", "-c", "cd \"$0\" && " + command, scratch("")});
  BOOST_TEST(again.exit_code == 125);
  BOOST_TEST(again.err == failure.err);
  return execute({"fst2vcd", scratch("replay.fst")}).out;
}

std::string endless() {
  return write_scratch("endless.c", R"(#include <stdio.h>
    int main() { puts("started"); for (;;) __asm__(""); })");
}

}  // namespace

BOOST_AUTO_TEST_SUITE(failures)

BOOST_AUTO_TEST_CASE(a_trap_names_its_instruction_function_and_line) {
  const std::string c =
      write_scratch("null.c", "int* volatile p;\nint main() {\n  return *p;\n}\n");
  const std::string s =
      write_scratch("null.s", ".globl main\nmain:\n nop\n lw a0, 0(zero)\n ret\n");
  for (const auto& [file, line] :
       {std::pair(c, "null.c:3: return *p;"), std::pair(s, "null.s:4: lw a0, 0(zero)")}) {
    const Outcome outcome = execute(on_iss + Words{file});
    BOOST_TEST(outcome.exit_code == 139);
    for (const char* part : {"load access fault", "(main+0x", "address 0x0", "lw a0, 0(", line}) {
      BOOST_TEST(contains(outcome.err, part));
    }
  }
}

// The RTL still has the old instruction in its cache.
BOOST_AUTO_TEST_CASE(a_mismatch_prints_the_command_that_replays_it) {
  const std::string file = write_scratch("it's $(stale).s", R"(.globl main
    main: li t0, 1000
    1:    addi t0, t0, -1
          bnez t0, 1b
          lla t1, 2f
    2:    li a0, 1
          sh zero, 2(t1)
          j 2b)");
  const Outcome outcome = execute(
      on_rtl + Words{"--check", "--report", scratch("r.html"), file, "--", "a b", "--wave"});
  BOOST_TEST(contains(outcome.err, "mismatch"));
  BOOST_TEST(contains(read_file(scratch("r.html")), "</html>"));
  const std::string wave = replay(outcome);
  BOOST_TEST(contains(wave, "ssh\\040zero"));
  BOOST_TEST(!contains(wave, "\n#100\n"));
}

BOOST_AUTO_TEST_CASE(so_does_a_deadlock) {
  const Outcome outcome = execute(
      on_rtl + Words{write_scratch("lost.s", ".globl main\nmain: csrw mtvec, zero\nebreak\n")});
  BOOST_TEST(contains(outcome.err, "deadlock"));
  BOOST_TEST(contains(outcome.err, "note: the core "));
  BOOST_TEST(contains(replay(outcome), "sebreak"));
}

BOOST_AUTO_TEST_CASE(a_deadlock_says_which_unit_waits_for_what) {
  const Program program(assemble(".globl main\nmain: nop\nnop\nnop\n"));
  const uint64_t pc = program.function("main");
  Sample sample;
  sample.core.state = Sample::Core::State::UnitFull;
  sample.core.awaited = 1 << UnitFp;
  sample.core.instruction = {pc + 8, 0x0284'1857};
  sample.units[UnitFp] = {.state = Sample::Sequencer::State::AwaitsOperand,
                          .awaited = 1 << UnitLoad1,
                          .instruction = {pc + 4, 0x0284'1857},
                          .vl = 64,
                          .element = 3};
  sample.writers[UnitLoad1] = {
      Sample::Writer::State::AwaitsOlder, 1 << UnitStore, {pc, 0x0205'7407}, 8};
  const std::string text = describe_waits(sample, program);
  for (const char* part :
       {"the core waits for room in fp", "fp waits for load1, with element 3 of 64",
        "(main+0x4): vfadd.vv v16, v8, v8", "a result of load1 waits for store to write v8",
        "(main+0x0): vle64.v v8, (a0)"}) {
    BOOST_TEST(contains(text, part));
  }
}

BOOST_AUTO_TEST_CASE(ctrl_c_leaves_valid_files) {
  Background run(on_rtl + Words{"--wave", scratch("i.fst"), "--timeline", scratch("i.json"),
                                "--report", scratch("i.html"), "--stats", scratch("i.stats"),
                                "--log-commits", scratch("i.log"), endless()},
                 "interrupted");
  run.await("started");
  // A terminal sends it to the simulator too.
  kill(child_of(run.id()), SIGINT);
  run.interrupt();
  BOOST_TEST(run.wait() == 128 + SIGINT);
  BOOST_TEST(contains(run.output(), "interrupted in cycle"));
  BOOST_TEST(contains(execute({"fst2vcd", scratch("i.fst")}).out, "sputs "));
  BOOST_TEST(nlohmann::json::parse(read_file(scratch("i.json"))).at("traceEvents").size() > 100U);
  BOOST_TEST(read_file(scratch("i.html")).ends_with("</html>\n"));
  BOOST_TEST(read_file(scratch("i.log")).ends_with("\n"));
  const auto stats = nlohmann::json::parse(read_file(scratch("i.stats")));
  uint64_t sum = stats.at("vector_fp_busy_cycles");
  for (const auto& stall : registers::stalls) sum += stats.at(stall.counter).get<uint64_t>();
  BOOST_TEST(sum == stats.at("cycles"));
}

BOOST_AUTO_TEST_CASE(so_does_a_hang_up) {
  std::signal(SIGHUP, SIG_DFL);  // Under nohup it is ignored.
  Background run(on_iss + Words{"--stats", scratch("h.stats"), endless()}, "hung up");
  run.await("started");
  kill(run.id(), SIGHUP);
  BOOST_TEST(run.wait() == 128 + SIGHUP);
  BOOST_TEST(contains(read_file(scratch("h.stats")), "\"cycles\""));
}

BOOST_AUTO_TEST_CASE(and_a_reader_that_leaves) {
  std::signal(SIGPIPE, SIG_DFL);
  const std::string yes = write_scratch("yes.c", R"(#include <stdio.h>
    int main() { for (;;) puts("y"); })");
  const Outcome outcome = execute(Words{"sh", "-c", R"("$@" | head -1)", "sh"} + on_iss +
                                  Words{"--log-commits", scratch("p.log"), yes});
  BOOST_TEST(outcome.out + outcome.err == "y\n");
  BOOST_TEST(read_file(scratch("p.log")).ends_with("\n"));
}

BOOST_AUTO_TEST_CASE(a_long_run_shows_progress_on_a_terminal) {
  int ours = -1, theirs = -1;
  BOOST_REQUIRE(openpty(&ours, &theirs, nullptr, nullptr, nullptr) == 0);
  const FileDescriptor screen(ours);
  Background run(on_iss + Words{endless()}, "unused", FileDescriptor(theirs).get());
  std::string shown;
  for (char c = 0; !shown.ends_with(", in main]") && read(ours, &c, 1) == 1;) shown += c;
  BOOST_TEST(contains(shown, " cycles, "));
  run.interrupt();
  BOOST_TEST(run.wait() == 128 + SIGINT);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace weft::test
