// The textbook's figures, what the scheduler must leave alone, and its messages.
#include "weft/scheduler.h"

#include <algorithm>

#include "testbench/host/support.h"

namespace weft::test {
namespace {

using sched::LatencyTable;
using sched::Options;

const std::string example = source_folder / "sw/examples/sched/add_scalar.s";

sched::Result on(const std::string& machine, const std::string& source,
                 const Options& options = {}) {
  return sched::schedule(source, "loop.s", LatencyTable::load(machine), options);
}

// The textbook's loop, with a statement as its line 3.
std::string loop_with(const std::string& statement, const std::string& after = "ret\n") {
  return "f:\nloop: fld ft0, 0(a1)\n" + statement +
         "\nfadd.d ft1, ft0, fa0\nfsd ft1, 0(a1)\naddi a1, a1, 8\nbne a1, a0, loop\n" + after;
}

bool names(const sched::Result& result, const std::string& name) {
  return contains(result.loops.at(0).notes.back() + " ", " " + name + " ");
}

}  // namespace

BOOST_AUTO_TEST_SUITE(scheduler)

BOOST_AUTO_TEST_CASE(textbook_figures) {
  const std::string downward =
      "Loop: fld f0, 0(x1)\nfadd.d f4, f0, f2\nfsd f4, 0(x1)\naddi x1, x1, -8\nbne x1, x2, Loop";
  for (const std::string& source : {read_file(example), downward}) {
    const auto versions = on("textbook", source).loops.at(0).versions;
    BOOST_REQUIRE(versions.size() == 3);
    BOOST_TEST(versions[0].cycles == 9);
    BOOST_TEST(versions[1].cycles == 6);
    BOOST_TEST(versions[2].unroll == 4U);
    BOOST_TEST(versions[2].cycles_an_iteration() == 3.5);
    std::vector<int> stalls;
    for (const auto& row : versions[0].rows) stalls.push_back(row.stalls);
    BOOST_TEST(stalls == std::vector({0, 1, 2, 0, 0, 1}), boost::test_tools::per_element());
  }
}

BOOST_AUTO_TEST_CASE(a_table_of_ones_own) {
  const auto cycles = [](const std::string& table, const std::string& source) {
    return on(write_scratch("mine.toml", table), source).loops.at(0).versions.at(0).cycles;
  };
  BOOST_TEST(cycles("", loop_with("")) == 5);
  BOOST_TEST(cycles("base = 'textbook'\ndelay_slots = 0\n[latency]\nfp_load = 4", loop_with("")) ==
             10);
  const std::string colliding = "1: fmul.d f1, f0, f0\nfadd.d f2, f0, f0\nnop\nnop\nbnez a0, 1b";
  const std::string latencies = "[latency]\nfp_multiply = 4\nfp_add = 3";
  BOOST_TEST(cycles(latencies, colliding) == 5);
  BOOST_TEST(cycles("shared_write_port = true\n" + latencies, colliding) == 6);
}

BOOST_AUTO_TEST_CASE(mistakes_in_a_table) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"[latency]\nlaod = 2",
       "bad.toml:2: unknown key 'laod': the keys here are integer, multiply"},
      {"[latency]\nload = 0", "bad.toml:2: load must be a whole number from 1 to 200"},
      {"delay_slots = 1.5", "bad.toml:1: delay_slots must be a whole number from 0 to 4"},
      {"latency = 3", "bad.toml:1: latency must be a section: [latency]"},
      {"[latency_to.stor]\nload = 1", "bad.toml:1: unknown class 'stor'"},
      {"[vector]\nlanes = 2", "bad.toml:1: [vector] needs both lanes and vlen"},
      {"base = 'bad'", "bad.toml:1: base must be one of \"lanes1\""},
      {"\n[latency", "bad.toml:2: "}};
  for (const auto& [table, message] : cases) {
    const std::string path = write_scratch("bad.toml", table);
    BOOST_TEST(contains(message_of([&] { LatencyTable::load(path); }), message));
  }
  BOOST_TEST(contains(message_of([] { LatencyTable::load("lanes3"); }), "lanes1, lanes2"));
}

BOOST_AUTO_TEST_CASE(refusals_name_the_line) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {loop_with("call g"), "line 3 makes a call"},
      {loop_with("beqz a2, 1f\nnop\n1:"), "line 3 branches inside the loop"},
      {loop_with("beqz a2, 1f", "1: ret"), "line 3 is a second way out of the loop"},
      {".macro m; nop; .endm; " + loop_with("m"), "line 3 comes from a macro"},
      {loop_with("la a2, g"), "line 3 takes an address from the linker"},
      {loop_with("nop; nop"), "line 3 has several statements"},
      {loop_with("nop /*\n*/"), "line 3 has several statements, or a /* comment"},
      {loop_with(".equ n, 1"), "line 3 is a directive inside the loop"},
      {loop_with(".word 0x13"), "line 4 follows data or padding"},
      {loop_with("csrwi vstart, 1"), "line 3 uses vstart"},
      {"beqz a2, .+24; " + loop_with(""), "line 1 branches by a distance"}};
  for (const auto& [source, message] : cases) {
    BOOST_TEST_INFO_SCOPE(source);
    const sched::Result result = on("lanes4", source);
    BOOST_TEST(result.text == source);
    BOOST_TEST(contains(result.report(), message));
    BOOST_TEST(contains(message_of([&] { on("lanes4", source, {.loops = {"loop"}}); }), message));
  }
  BOOST_TEST(contains(on("textbook", loop_with("vmv.v.i v1, 0")).report(),
                      "line 3 is a vector instruction, and textbook has no vector unit"));
}

BOOST_AUTO_TEST_CASE(a_loop_that_cannot_be_counted_is_only_scheduled) {
  const auto result = on("lanes4", loop_with("ld a0, 0(a2)\naddi a3, a0, 1"));
  BOOST_TEST(result.loops.at(0).chosen == 1U);
  BOOST_TEST(contains(result.report(), "not unrolled: line 8 does not compare a fixed limit"));
}

BOOST_AUTO_TEST_CASE(a_short_loop_is_not_unrolled) {
  BOOST_TEST(on("lanes4", "addi a0, a1, 16\n" + loop_with("")).loops.at(0).chosen < 2U);
  BOOST_TEST(on("lanes4", "addi a0, a1, 1600\n" + loop_with("")).loops.at(0).chosen == 2U);
}

BOOST_AUTO_TEST_CASE(segments_need_an_explicit_factor) {
  const std::string source = loop_with("vlseg2e8.v v8, (a2)");
  BOOST_TEST(on("lanes4", source).text == source);
  BOOST_TEST(on("lanes4", source, {.unroll = 2}).loops.at(0).chosen == 2U);
}

BOOST_AUTO_TEST_CASE(only_free_registers_are_taken) {
  const Options four{.unroll = 4};
  BOOST_TEST(names(on("lanes4", loop_with(""), four), "t0"));
  BOOST_TEST(!names(on("lanes4", loop_with("", "mv a0, t0\nret"), four), "t0"));
  // A caller in the same file relies on t0, against the calling convention.
  BOOST_TEST(!names(on("lanes4", loop_with("", "ret\ng: call f\nmv a0, t0\nret"), four), "t0"));
  const auto calling =
      on("lanes4", loop_with("ld t0, 0(a2)\nld t1, 0(a2)\nld t2, 0(a2)", "tail g"), four);
  BOOST_TEST((names(calling, "t3") && !names(calling, "a3") && !names(calling, "s1")));
  for (const char* unknown : {"jr a5", "mret", ".word 0x28513\nret"}) {
    BOOST_TEST(contains(on("lanes4", loop_with("", unknown), four).report(), "too few integer"));
  }
}

BOOST_AUTO_TEST_CASE(a_busy_register_waits_in_a_free_one) {
  std::string uses;
  for (int x = 5; x < 32; ++x) uses += "sd x" + std::to_string(x) + ", 0(sp)\n";
  const auto result = on("lanes4", loop_with("", uses + "ret"));
  BOOST_TEST(result.loops.at(0).chosen == 2U);
  BOOST_TEST(contains(result.report(), " waits in f"));
}

BOOST_AUTO_TEST_CASE(no_alias_frees_only_different_arrays) {
  const std::string loop =
      "1: ld t0, 0(a2)\nsd t0, 0(a1)\naddi a1, a1, 8\naddi a2, a2, 8\nbne a1, a0, 1b\nret";
  const auto checks = [](const std::string& source, bool no_alias) -> bool {
    return contains(on("lanes4", source, {.unroll = 4, .no_alias = no_alias}).report(),
                    "far enough");
  };
  BOOST_TEST(checks(loop, false));
  BOOST_TEST(!checks(loop, true));
  BOOST_TEST(checks("addi a1, a2, 8\n" + loop, true));
}

BOOST_AUTO_TEST_CASE(the_rest_comes_through) {
  const std::string before = "# caf\xc3\xa9\r\n\t.globl f /* x */\r\nf:\r\n", after = "\tret # end";
  const std::string loop =
      "1:\tLD t0, 0(a1) # one\r\n\t# two\r\n\tadd a2, a2, t0 // three\r\n"
      "\taddi a1, a1, 4 # four\r\n.Lunused:\r\n\taddi a1, a1, 4 # five\r\n\tbne a1, a0, 1b # "
      "six\r\n";
  const std::string source = before + loop + after;
  for (const unsigned copies : {1, 4}) {
    const std::string text = on("lanes4", source, {.unroll = copies}).text;
    BOOST_TEST_INFO_SCOPE(text);
    BOOST_TEST((text.starts_with(before) && text.ends_with(after) && text != source));
    for (const char* part : {"one", "two", "three", "four", "five", "six", ".Lunused:"}) {
      BOOST_TEST(contains(text, std::string(part) + "\r\n"));
    }
    BOOST_CHECK_NO_THROW(on("lanes4", text, {.unroll = 2}));
  }
}

BOOST_AUTO_TEST_CASE(lines_may_end_in_carriage_returns_alone) {
  const auto with_returns = [](std::string text) {
    std::ranges::replace(text, '\n', '\r');
    return text;
  };
  const std::string source = read_file(example);
  BOOST_TEST(on("lanes4", with_returns(source)).text == with_returns(on("lanes4", source).text));
}

BOOST_AUTO_TEST_CASE(the_command) {
  const Words command{weft_command, "sched"};
  const Outcome piped = execute(command + Words{example, "--machine", "textbook"});
  BOOST_TEST(piped.exit_code == 0);
  BOOST_TEST(contains(piped.err, "3.50  <- output"));
  BOOST_TEST(contains(piped.err, "2  waits for ft1"));

  const std::string out = scratch("out.s");
  BOOST_TEST(execute(command + Words{example, "--machine", "textbook", "-o", out}).out ==
             piped.err);
  BOOST_TEST(read_file(out) == piped.out);

  const auto failure = [&](const Words& words) {
    const Outcome outcome = execute(command + words + Words{"-o", out});
    BOOST_TEST(outcome.exit_code != 0);
    BOOST_TEST(read_file(out) == piped.out);
    return outcome.err;
  };
  BOOST_TEST(contains(failure({"missing.s"}), "missing.s"));
  BOOST_TEST(contains(failure({source_folder}), "Is a directory"));
  BOOST_TEST(contains(failure({example, "--loop", "lop"}), "they start at lines 7"));
  BOOST_TEST(contains(failure({write_scratch("bad.s", "nop\nfdl ft0, 0(a0)")}), "bad.s:2:"));
  BOOST_TEST(contains(failure({write_scratch("a.S", "nop\n#ifdef X\n#endif")}), "a.S:2: "));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace weft::test
