// `weft sweep`.
#include <algorithm>
#include <csignal>
#include <regex>

#include "sw/formats/table.h"
#include "testbench/host/support.h"

namespace weft::test {
namespace {

// Adds n numbers and prints its second argument. It fails if n is 13.
const std::string& adder() {
  static const std::string elf = [] {
    const std::string source = write_scratch("adder.c", R"(
      #include <stdio.h>
      #include <stdlib.h>
      double x[1000];
      int main(int argc, char** argv) {
        const int n = atoi(argv[1]);
        for (int k = 0; k < n; k += 1000)
          for (int i = 0; i < (n < 1000 ? n : 1000); i++) x[i] += k;
        printf("first\n%s\n", argv[argc - 1]);
        return n == 13;
      })");
    execute({weft_command, "cc", source, "-o", scratch("adder.elf")});
    return scratch("adder.elf");
  }();
  return elf;
}

Words sweep_of(const std::string& csv, const Words& options, const Words& arguments = {"100"}) {
  return Words{weft_command, "sweep", adder(), "--csv", csv} + options + Words{"--"} + arguments;
}

Words column(const std::string& csv, std::string_view name) {
  const auto table = formats::Table::parse(read_file(csv));
  Words values;
  for (const formats::Row& row : table.rows) values.push_back(row.at(table.find(name).value()));
  return values;
}

void expect(int exit_code, const Words& command, std::string_view message = "") {
  const Outcome outcome = execute(command);
  BOOST_TEST(outcome.exit_code == exit_code, outcome.err);
  BOOST_TEST(contains(outcome.out + outcome.err, message));
}

const Words grid{"--set", "lanes=1..4x2", "--set", "chaining=off,flexible"};

}  // namespace

BOOST_AUTO_TEST_SUITE(sweeps)

BOOST_AUTO_TEST_CASE(each_point_is_what_a_run_gives) {
  const std::string csv = scratch("grid.csv"), stats = scratch("stats.json");
  expect(0, sweep_of(csv, grid), "6 ok, 0 failed, 0 invalid");
  BOOST_TEST((column(csv, "lanes") == Words{"1", "1", "2", "2", "4", "4"}));
  execute({weft_command, "run", "--target=model", "--set=lanes=2", "--set=chaining=off", "--stats",
           stats, adder(), "--", "100"});
  BOOST_TEST(contains(read_file(stats), "\"cycles\": " + column(csv, "cycles").at(2) + ','));
  BOOST_TEST(contains(read_file(scratch("grid.svg")), ">chaining=flexible</text>"));
}

BOOST_AUTO_TEST_CASE(shards_merge_into_the_same_table) {
  const std::string whole = scratch("whole.csv"), merged = scratch("merged.csv");
  expect(0, sweep_of(whole, grid));
  Words merge{weft_command, "sweep", "--csv", merged, "--merge"};
  for (const std::string part : {"3", "1", "2"}) {
    if (merge.size() > 5) expect(1, merge, "of 6 points; the first that is missing is");
    merge.push_back(scratch(part + ".csv"));
    expect(0, sweep_of(merge.back(), grid + Words{"--shard", part + "/3"}), "2 ok");
  }
  // As a spreadsheet would save it.
  std::string saved = "\xef\xbb\xbf";
  for (const char c : read_file(merge.back())) saved += c == '\n' ? "\r\n" : std::string(1, c);
  for (const std::string& text : {saved.substr(0, saved.size() - 2), saved + ",,,\r\n,,,\r\n"}) {
    write_scratch("2.csv", text);
    expect(0, merge);
  }
  BOOST_TEST(read_file(merged) == read_file(whole));
  BOOST_TEST(read_file(scratch("merged.svg")) == read_file(scratch("whole.svg")));

  expect(0, sweep_of(scratch("other.csv"), grid + Words{"--shard", "2/3"}, {"200"}));
  merge.pop_back();
  expect(125, merge + Words{scratch("other.csv")}, "other.csv is of another sweep");
  expect(125, {weft_command, "sweep", "--csv", merged, "--merge", scratch("other.csv")}, "--fresh");
  BOOST_TEST(read_file(merged) == read_file(whole));
}

BOOST_AUTO_TEST_CASE(it_resumes_after_a_signal_and_a_torn_row) {
  const std::string csv = write_scratch("resumed.csv", "");
  const Words options{"-j1", "--var", "n=1,2,2000000000", "--max-cycles"};
  {
    Process sweep(sweep_of(csv, options + Words{"100000000000"}, {"{n}"}));
    while (std::ranges::count(read_file(csv), '\n') < 3 && !sweep.wait_briefly()) continue;
    expect(125, sweep_of(csv, options + Words{"1"}, {"{n}"}), "another sweep is writing");
    kill(sweep.id(), SIGTERM);
    BOOST_TEST(sweep.wait() == 128 + SIGTERM);
  }
  const std::string before = read_file(csv);
  write_scratch("resumed.csv", before.substr(0, before.size() - 5));
  expect(1, sweep_of(csv, options + Words{"100000"}, {"{n}"}), "has 1 results, and 2 are left");
  BOOST_TEST(read_file(csv).starts_with(before));
  BOOST_TEST(contains(column(csv, "status").at(2), "the limit of 100000 cycles"));
}

BOOST_AUTO_TEST_CASE(a_table_grows_but_loses_nothing) {
  const std::string csv = scratch("grown.csv");
  expect(0, sweep_of(csv, {"--set", "lanes=2"}));
  // As if it were from a release with other counters.
  write_scratch("grown.csv", std::regex_replace(read_file(csv), std::regex("mflops"), "speed"));
  expect(0, sweep_of(csv, grid), "has 1 results, and 5 are left");
  BOOST_TEST(column(csv, "mflops").at(3) == "");
  const std::string before = read_file(csv);
  expect(125, sweep_of(csv, grid, {"101"}), "--fresh to replace");
  BOOST_TEST(read_file(csv) == before);
  expect(0, sweep_of(csv, {"--fresh"}, {"101"}), "1 ok");
  expect(125, sweep_of(write_scratch("mine.csv", "a,b\n"), {"--fresh"}), "is not a table of");
  BOOST_TEST(read_file(scratch("mine.csv")) == "a,b\n");
}

BOOST_AUTO_TEST_CASE(failures_and_text_stay_in_their_cells) {
  const std::string csv = scratch("text.csv");
  expect(1,
         sweep_of(csv, {"--var", "n=1,13", "--set", "lanes=1,8", "--set", "vlen=512,1024"},
                  {"{n}", "=cmd(\"a\",<b>)"}),
         "3 ok, 3 failed, 2 invalid");
  BOOST_TEST(column(csv, "status").at(1) == "exit code 1");
  BOOST_TEST(contains(column(csv, "status").at(4), "invalid: vlen is 512"));
  BOOST_TEST(column(csv, "output").at(0) == "'=cmd(\"a\",<b>)");
}

BOOST_AUTO_TEST_CASE(what_cannot_be_charted_is_told) {
  expect(0, sweep_of(scratch("words.csv"), {"--var", "w=1,2 s", "-y", "output"}, {"1", "{w}"}),
         "lacks 1 of the points, whose output is not a number");
}

BOOST_AUTO_TEST_CASE(a_chart_is_xml_whatever_its_labels) {
  expect(0, sweep_of(scratch("labels.csv"), {"--var", "w=<\xc3\xa9>,\xe9t\x01\xc3"}, {"1", "{w}"}));
  for (const char* label : {">&lt;\xc3\xa9&gt;</text>", ">?t?\?</text>"}) {
    BOOST_TEST(contains(read_file(scratch("labels.svg")), label));
  }
}

BOOST_AUTO_TEST_CASE(mistakes_are_named_before_anything_runs) {
  const std::string csv = scratch("never.csv");
  const auto refused = [&](const Words& options, std::string_view message) {
    expect(125, sweep_of(csv, options), message);
  };
  refused({"--set", "lane=1,2"}, "unknown key 'lane'");
  refused({"--set", "lanes=1,3"}, "lanes is 3");
  refused({"--set", "lanes"}, "'lanes' is not of the form");
  refused({"--set", "lanes=8..1"}, "'8..1' is no range for lanes");
  refused({"--set", "lanes=1", "--set", "lanes=2"}, "lanes is given twice");
  refused({"--set", "banks=1..1000", "--set", "load_latency=1..1000"}, "more than 100000 points");
  refused({"--target", "rtl", "--set", "banks=4,8"}, "banks=4 needs the target model");
  refused({"--var", "n=1,2"}, "no argument after -- has {n}");
  refused({"--dir", scratch("none")}, "does not exist");
  refused({"--shard", "0/2"}, "--shard is '0/2'");
  refused({"-y", "speed"}, "--y is 'speed'");
  refused({"-x", "lanes"}, "--x is 'lanes'");
  refused({"--svg", csv}, "a file of its own");
  BOOST_TEST(!std::filesystem::exists(csv));
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace weft::test
