// The wave, the timeline, the report and the commit log.

#include <nlohmann/json.hpp>
#include <pugixml.hpp>
#include <regex>

#include "testbench/debug/background.h"

namespace weft::test {
namespace {

Outcome run_chain(const Words& options, const Words& runner = on_rtl) {
  return execute(runner + options + Words{debug_source("chain.s")});
}

// The times of a dump.
std::vector<uint64_t> times_in(const std::string& vcd) {
  std::vector<uint64_t> times;
  for (size_t at = 0; (at = vcd.find("\n#", at)) != std::string::npos;) {
    times.push_back(std::stoull(vcd.substr(at += 2, 20)));
  }
  return times;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(files)

BOOST_AUTO_TEST_CASE(a_wave_reads_like_the_program) {
  BOOST_TEST(run_chain({"--wave", scratch("a.fst"), "--stats", scratch("s.json")}).exit_code == 0);
  const std::string vcd = execute({"fst2vcd", scratch("a.fst")}).out;
  for (const char* part : {"$scope module load0 $end", "svfmul.vf\\040v16,\\040v8,\\040fa0 ",
                           "swaits\\040for\\040fp ", "r6.25 ", "sscale<b> "}) {
    BOOST_TEST(contains(vcd, part));
  }
  BOOST_TEST(times_in(vcd).back() == nlohmann::json::parse(read_file(scratch("s.json")))["cycles"]);
  BOOST_TEST(contains(read_file(scratch("a.gtkw")), "\nweft.fp.instruction\n"));
}

BOOST_AUTO_TEST_CASE(a_window_is_some_cycles_or_a_function) {
  const auto wave_of = [](const Words& windows) {
    BOOST_TEST(run_chain(Words{"--wave", scratch("a.vcd")} + windows).exit_code == 0);
    return read_file(scratch("a.vcd"));
  };
  BOOST_TEST(times_in(wave_of({"--window", "20:22"})) == (std::vector<uint64_t>{20, 21, 22, 23}),
             boost::test_tools::per_element());
  const std::string function = wave_of({"--window", "scale<b>"});
  BOOST_TEST(contains(function, "r6.25 "));
  BOOST_TEST(!contains(function, "(monitor)"));
  BOOST_TEST(contains(wave_of({"--window", "main"}), "r6.25 "));
  BOOST_TEST(contains(run_chain({"--summary", "--window", "99999:"}).err, "no cycle"));
}

BOOST_AUTO_TEST_CASE(a_window_takes_the_name_that_the_summary_shows) {
  const std::string source = write_scratch("names.cpp", R"(namespace blas {
    __attribute__((noinline)) int twice(volatile int x) { return 2 * x; }
    __attribute__((noinline)) long twice(volatile long x) { return 2 * x; }
    __attribute__((noinline)) static int next(volatile int x) { return x + 1; }
    }
    int main() { return blas::twice(1) + blas::twice(1L) + blas::next(-5); })");
  const auto summary = [&](const char* name) {
    return execute({weft_command, "run", "--target=model", "--summary", "--window", name, source})
        .err;
  };
  BOOST_TEST(contains(summary("next"), "%  blas::next(int)\n"));
  BOOST_TEST(contains(summary("blas::twice(long)"), "%  blas::twice(long)\n"));
  BOOST_TEST(contains(summary("blas::twice"), "choose one: blas::twice(int), blas::twice(long)"));
}

BOOST_AUTO_TEST_CASE(the_timeline_shows_chaining) {
  BOOST_TEST(run_chain({"--timeline", scratch("t.json")}).exit_code == 0);
  std::map<std::string, nlohmann::json> slices;
  std::map<int, std::string> tracks;
  const auto trace = nlohmann::json::parse(read_file(scratch("t.json")));
  for (const auto& event : trace.at("traceEvents")) {
    if (event["name"] == "thread_name") tracks[event["tid"]] = event["args"]["name"];
    if (event["ph"] == "X")
      slices[tracks.at(event["tid"]) + ": " + event.value("name", "")] = event;
  }
  int before = 0;
  for (const char* name :
       {"load0: vle64.v v8, (a0)", "fp: vfmul.vf v16, v8, fa0", "store: vse64.v v16, (a1)"}) {
    BOOST_TEST_INFO_SCOPE(name);
    const auto& slice = slices.at(name);
    const int start = slice["ts"];
    BOOST_TEST(slice["dur"].get<int>() - slice["args"]["waits"].get<int>() == 64);
    BOOST_TEST(slice["args"]["function"] == "scale<b>");
    BOOST_TEST((before == 0 || (start > before && start < before + 32)));
    before = start;
  }
}

BOOST_AUTO_TEST_CASE(the_report_is_one_page_whose_names_stay_text) {
  const Outcome outcome = run_chain({"--report", scratch("r.html"), "--summary"});
  BOOST_TEST(outcome.exit_code == 0);
  BOOST_TEST(contains(outcome.err, "FP busy"));
  BOOST_TEST(contains(outcome.err, "chain.s:23  vfmul.vf"));
  pugi::xml_document page;
  BOOST_REQUIRE(page.load_file(scratch("r.html").c_str()));
  BOOST_TEST(page.select_nodes("//script | //b | //*[@src or @href]").empty());
  for (const char* path :
       {"//section[h2='Hot functions']//td[.='scale<b>']",
        "//section[h2='Hot source lines']//td[contains(., '<script>alert(\"&\")')]",
        "//section[h2='Chime chart']//text[.='vfmul.vf v16, v8, fa0']",
        "//section[h2='Stall breakdown']//tr[td[1]='FP busy' and td[2]='64']",
        "//section[h2='Memory banks']//text[.='bank 3']",
        "//section[h2='Memory banks']/p[contains(., '128 served')]",
        "//section[h2='Roofline']//circle"}) {
    BOOST_TEST(!page.select_nodes(path).empty(), path);
  }
}

BOOST_AUTO_TEST_CASE(the_commit_log_has_the_format_of_spike) {
  const auto log_of = [](const Words& runner) {
    BOOST_TEST(run_chain({"--log-commits", scratch("c.log")}, runner).exit_code == 0);
    return read_file(scratch("c.log"));
  };
  const std::string log = log_of(on_rtl);
  for (const char* line :
       {R"(core   0: 3 0x0{8}8\w{7} \(0x04000613\) x12 0x0{14}40\n)",
        R"(\(0x00b510a3\) mem 0x\w{16} 0x1234\n)", R"(\) x12 0x0{12}1234 mem 0x\w{16}\n)",
        R"(\) f10 0x40040{12} mem 0x\w{16}\n)", R"(\) c2_frm 0x0{15}1\n)",
        R"(\) c3104_vl 0x0{14}40 c3105_vtype 0x0{14}db\n)",
        R"(\) e64 m8 l64 v16 0x(40190{12}){8} v17 0x)", R"(\)( mem 0x\w{16} 0x40190{12}){64}\n)"}) {
    BOOST_TEST(std::regex_search(log, std::regex(line)), line);
  }
  // The model's clock is its count of instructions.
  const auto program = [&](const std::string& text) {
    const size_t begin = text.find(": 3 0x00000000800"), end = text.rfind(": 3 0x00000000800");
    return std::regex_replace(text.substr(begin, end - begin), std::regex(R"(\(0xc00026f3.*)"), "");
  };
  BOOST_TEST((program(log) == program(log_of(on_rtl + Words{"--target", "iss"}))));
}

BOOST_AUTO_TEST_CASE(mistakes_are_refused_and_change_no_file) {
  const std::string kept = write_scratch("kept.vcd", "old");
  const auto refused = [&](const Words& options, const char* reason, const Words& runner = on_rtl) {
    const Outcome outcome = run_chain(options, runner);
    BOOST_TEST(outcome.exit_code == 125);
    BOOST_TEST(contains(outcome.err, reason));
    BOOST_TEST(read_file(kept) == "old");
  };
  refused({"--wave", scratch("a.txt")}, "must end in .fst or .vcd");
  refused({"--wave", kept}, "need the target rtl", on_iss);
  refused({"--summary"}, "no pipelines", on_iss);
  refused({"--wave", kept, "--timeline", kept}, "named twice");
  refused({"--report", debug_source("chain.s")}, "named twice");
  refused({"--report", scratch("no/r.html")}, "cannot write");
  refused({"--timeline", "/dev/full", "--report", scratch("still.html")}, "No space left");
  BOOST_TEST(read_file(scratch("still.html")).ends_with("</html>\n"));
  refused({"--window", "main"}, "--window needs");
  refused({"--wave", kept, "--window", "absent"}, "no function 'absent'");
  for (const char* window : {"5", "9:3", "1:2:3", "1e3:"}) {
    refused({"--wave", kept, "--window", window}, "is no window");
  }
  BOOST_TEST(contains(execute({weft_command, "wave", scratch("none.fst")}).err, "cannot read"));
  const Words no_screen{"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY"};
  BOOST_TEST(
      contains(execute(no_screen + Words{weft_command, "wave", kept}).err, "needs a screen"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace weft::test
