// `weft fpga`, with mock tools and with real ones on a design that stands in for the tile.
#include <csignal>
#include <nlohmann/json.hpp>
#include <regex>
#include <set>
#include <thread>

#include "testbench/host/support.h"

namespace weft::test {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

// With a build folder of its own, to leave the user's bitstreams and netlists alone.
Words fpga(const Words& arguments) {
  return Words{weft_command, "fpga", "--build", scratch("build")} + arguments;
}

Words on_stand_in(const Words& arguments) {
  const std::string source = source_folder / "testbench/fpga/stand_in.sv";
  return fpga(arguments + Words{"--sources", write_scratch("stand_in.f", source)});
}

Words with_mock(const std::string& program, const std::string& script, const Words& command) {
  fs::create_directories(scratch("mocks"));
  const std::string file = write_scratch("mocks/" + program, "#!/bin/sh\n" + script + "\n");
  fs::permissions(file, fs::perms::owner_all);
  return Words{"env", "PATH=" + scratch("mocks") + ":" + std::getenv("PATH")} + command;
}

// A copy of the ULX3S's folder, with one change to board.toml.
std::string changed_board(const std::string& pattern, const std::string& replacement) {
  fs::remove_all(scratch("my board"));
  fs::copy(source_folder / "fpga/boards/ulx3s", scratch("my board"));
  const std::string text = read_file(scratch("my board/board.toml"));
  write_scratch("my board/board.toml", std::regex_replace(text, std::regex(pattern), replacement));
  return scratch("my board");
}

void check_failure(const Words& command, int exit_code, std::string_view message) {
  const Outcome outcome = execute(command);
  BOOST_TEST(outcome.exit_code == exit_code, message << ": exit code " << outcome.exit_code);
  BOOST_TEST(contains(outcome.err, message));
}

std::string succeed(const Words& command) {
  const Outcome outcome = execute(command);
  BOOST_TEST_REQUIRE(outcome.exit_code == 0, outcome.out << outcome.err);
  return outcome.out;
}

json report_of(const std::string& board) {
  return json::parse(read_file(scratch("build/fpga/" + board + "/report.json")));
}

bool soon(const auto& condition) {
  for (int i = 0; i < 6000 && !condition(); ++i) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return condition();
}

}  // namespace

BOOST_AUTO_TEST_SUITE(commands)

BOOST_AUTO_TEST_CASE(a_printed_configuration_can_be_read_back) {
  const std::string text =
      succeed({weft_command, "config", "--config", "ulx3s", "--set", "memory=128KiB"});
  BOOST_TEST(text == "lanes = 1\nvlen = 512\nmemory = 131072\n");
  BOOST_TEST(succeed({weft_command, "config", "--config", write_scratch("a.toml", text)}) == text);
}

BOOST_AUTO_TEST_CASE(load_calls_the_loader) {
  const auto load = [](const Words& arguments) {
    return execute(with_mock("openFPGALoader", R"(printf '%s|' "$@"; exit 7)",
                             fpga(Words{"load"} + arguments)));
  };
  BOOST_TEST(contains(load({"ulx3s"}).err, "'weft fpga build ulx3s' makes one"));

  fs::create_directories(scratch("build/fpga/ulx3s"));
  const std::string usual = write_scratch("build/fpga/ulx3s/weft.bit", "bits");
  BOOST_TEST(load({"ulx3s"}).out == "--board|ulx3s|--write-sram|" + usual + "|");
  BOOST_TEST(load({"ulx3s"}).exit_code == 7);

  const std::string odd = write_scratch("a $(b).bit", "bits");
  BOOST_TEST(load({"ecpix5", "--bitstream", odd, "--flash", "--", "--verify"}).out ==
             "--board|ecpix5|--write-flash|--verify|" + odd + "|");
  BOOST_TEST(contains(load({"ecpix5", "--bitstream", odd, "--loader-board", "ecpix5_r03"}).out,
                      "--board|ecpix5_r03|"));

  check_failure(Words{"env", "PATH=" + scratch("none")} + fpga({"load", "ulx3s"}), 1,
                "openFPGALoader is not on PATH");
}

BOOST_AUTO_TEST_CASE(bad_requests_are_refused_before_any_tool_runs) {
  fs::create_directories(scratch("build/fpga/ulx3s"));
  const std::string bitstream = write_scratch("build/fpga/ulx3s/weft.bit", "bits");
  check_failure(fpga({"build", "ulx4"}), 1, "no board 'ulx4': give one of ecpix5, ulx3s");
  check_failure(fpga({"build", "ulx3s", "--set", "lanes=3"}), 125, "lanes is 3");
  check_failure(fpga({"build", "ulx3s", "--mhz", "nan"}), 125, "nan is not from 10 to 400");
  check_failure(fpga({"build", "ulx3s", "--baud", "460800"}), 125, "--baud must be 115200, 921600");
  check_failure(fpga({"export", "--mhz", "20", "--out", scratch("slow")}), 125,
                "3000000 baud needs a clock of 24 MHz");
  check_failure(fpga({"build", "ulx3s", "--seed", "1.5"}), 125, "--seed");
  check_failure(fpga({"build", "ulx3s", "--sources", "none.f"}), 1, "none.f does not exist");
  check_failure(on_stand_in({"build", "ulx3s", "--config", "lanes1"}), 1,
                "needs 2,048 block RAMs for its 4,096 KiB of memory alone, and the chip has 208");
  BOOST_TEST(fs::exists(bitstream));
}

BOOST_AUTO_TEST_CASE(a_bad_board_is_named_with_its_fault) {
  const auto check = [](const char* from, const char* to, std::string_view message) {
    check_failure(fpga({"load", changed_board(from, to)}), 1, message);
  };
  check("speed = 6", "speed 6", "my board/board.toml: Expected '='");
  check("speed", "sped", "unknown key 'sped'");
  check("speed = 6", "", "speed must be a number");
  check("weft_ulx3s", "x; exec", "top must be the name of a module");
  check("\"85k\"", "\"12k\"", "device must be 85k");
  check("lut_sites", "luts", "budget must be a table of numbers for lut_sites");
}

BOOST_AUTO_TEST_CASE(files_may_be_saved_as_on_windows) {
  const std::string mark = "\xef\xbb\xbf";
  check_failure(fpga({"load", changed_board("title", mark + "title")}), 1, "there is no bitstream");

  write_scratch("mine.sv", "");
  const std::string list = write_scratch("mine.f", mark + "// Mine\r\n\r\nmine.sv  // the top\r\n");
  succeed(fpga({"export", "--sources", list, "--out", scratch("mine")}));
  BOOST_TEST(read_file(scratch("mine/sources.f")) == "+incdir+rtl\nrtl/mine.sv\n");
}

BOOST_AUTO_TEST_CASE(an_export_that_finds_no_room_leaves_no_file) {
  const Words command = fpga({"export", "--out", scratch("cramped")});
  check_failure(Words{"prlimit", "--fsize=4096"} + command, 1, "File too large");
  BOOST_TEST(fs::is_empty(scratch("cramped")));
}

BOOST_AUTO_TEST_CASE(a_signal_leaves_no_process) {
  const std::string pid_file = scratch("pid");
  const std::string yosys =
      "[ $1 = synthesis.ys ] || exec echo read_slang 0\ntrap '' INT TERM\n"
      "sleep 600 & echo $! > '" +
      pid_file + "'; wait";
  for (const int signal : {SIGINT, SIGTERM}) {
    fs::remove(pid_file);
    Process flow(Words{"env", "--default-signal"} +
                 with_mock("yosys", yosys, on_stand_in({"area", "ulx3s"})));
    BOOST_REQUIRE(soon([&] { return read_file(pid_file).ends_with('\n'); }));
    const fs::path sleeper = "/proc/" + std::to_string(std::stoi(read_file(pid_file))) + "/cmdline";
    kill(flow.id(), signal);
    BOOST_TEST(flow.wait() == 128 + signal);
    BOOST_TEST(soon([&] { return read_file(sleeper).empty(); }));
  }
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(portability)

BOOST_AUTO_TEST_CASE(an_export_stands_alone) {
  const std::string folder = scratch("my export");
  const Words command{weft_command, "fpga", "export", "--set", "memory=68KiB",
                      "--mhz",      "62.5", "--out",  folder};
  succeed(command);
  succeed({"env", "-C", folder, "verilator", "--lint-only", "-Wall", "-f", "sources.f",
           "--top-module", "weft_serial_system"});
  BOOST_TEST(!contains(read_file(folder + "/sources.f"), source_folder.string()));
  BOOST_TEST(contains(read_file(folder + "/rtl/weft_pkg.sv"), "MemoryBytes = 69632;"));
  for (const char* name : {"/weft.xdc", "/weft.sdc"}) {
    BOOST_TEST(contains(read_file(folder + name), "-period 16.000 [get_ports clk_i]"));
  }
  BOOST_TEST(contains(read_file(folder + "/vivado.tcl"), "-generic ClockHz=62500000"));
  BOOST_TEST(contains(read_file(folder + "/quartus.tcl"), "-name ClockHz 62500000"));

  write_scratch("my export/weft.xdc", "my pins");
  check_failure(command, 1, "is not empty");
  BOOST_TEST(read_file(folder + "/weft.xdc") == "my pins");
}

// Elaboration would miss the branches that a configuration does not take, so this reads the text.
BOOST_AUTO_TEST_CASE(no_vendor_primitive_is_outside_the_fpga_folder) {
  const auto foreign_modules = [](const fs::path& folder) {
    const std::regex instance(R"(^\s*(\w+)\s+(#\s*\(|\w+\s*(\[.*\]\s*)?\(\s*(\.|$)))");
    const std::set<std::string> keywords{"assert", "assume", "cover", "else", "function", "module"};
    std::set<std::string> names;
    for (const auto& entry : fs::recursive_directory_iterator(folder)) {
      if (!std::set<fs::path>{".sv", ".svh", ".v"}.contains(entry.path().extension())) continue;
      std::istringstream text(read_file(entry.path()));
      std::smatch match;
      for (std::string line; std::getline(text, line);) {
        if (line.find('(') == std::string::npos || !regex_search(line, match, instance)) continue;
        const std::string name = match[1];
        if (!name.starts_with("weft_") && !keywords.contains(name)) names.insert(name);
      }
    }
    return names;
  };
  BOOST_TEST(foreign_modules(source_folder / "fpga").contains("EHXPLLL"));
  for (const char* folder : {"rtl", "systemc", "testbench"}) {
    for (const std::string& name : foreign_modules(source_folder / folder)) {
      BOOST_ERROR(folder << " instantiates " << name);
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(flow)

BOOST_AUTO_TEST_CASE(each_board_gets_a_bitstream_and_a_report) {
  for (const auto& [board, chip] : {std::pair<std::string, std::string>{"ulx3s", "LFE5U-85F-6"},
                                    {"ecpix5", "LFE5UM5G-85F-8"}}) {
    succeed(on_stand_in({"build", board}));
    BOOST_TEST(
        contains(read_file(scratch("build/fpga/" + board + "/weft.bit")).substr(0, 64), chip));
    const json report = report_of(board);
    BOOST_TEST(report["clock_mhz"] == 50);  // which nextpnr works out from the PLL's dividers
    BOOST_TEST(report["fmax_mhz"] > 50);
    BOOST_TEST(report["dsp"] == 1);
    BOOST_TEST(report["ebr"] == 2);
    BOOST_TEST(report["critical_path"]["start"] == "memory.words");
    BOOST_TEST(report["critical_path"]["end"].get<std::string>().starts_with("multiplier.product"));
    BOOST_TEST(report["area_by_module"]["memory"]["ebr"] == 2);
    BOOST_TEST(report["area_by_module"]["multiplier"]["dsp"] == 1);
    int sites = 0;
    for (const json& part : report["area_by_module"]) sites += part["lut_sites"].get<int>();
    BOOST_TEST(std::abs(sites - report["lut_sites"].get<int>()) <= 1);
  }
}

BOOST_AUTO_TEST_CASE(only_a_change_is_synthesized_again) {
  const std::string board = changed_board("title", "title");
  const std::string unchanged = "nothing has changed";
  BOOST_TEST(!contains(succeed(on_stand_in({"area", board, "--mhz", "55"})), unchanged));
  BOOST_TEST(
      contains(succeed(on_stand_in({"build", board, "--mhz", "55", "--seed", "2"})), unchanged));
  BOOST_TEST(report_of("my board")["clock_mhz"] == 55);
  write_scratch("my board/weft_ulx3s.sv", read_file(board + "/weft_ulx3s.sv") + "\n");
  BOOST_TEST(!contains(succeed(on_stand_in({"area", board, "--mhz", "55"})), unchanged));
}

BOOST_AUTO_TEST_CASE(failed_timing_leaves_a_report_and_no_bitstream) {
  fs::create_directories(scratch("build/fpga/ulx3s"));
  const std::string stale = write_scratch("build/fpga/ulx3s/weft.bit", "bits");
  check_failure(on_stand_in({"build", "ulx3s", "--mhz", "100"}), 1, "MHz is below 100");
  BOOST_TEST(!fs::exists(stale));
  BOOST_TEST(report_of("ulx3s")["timing_met"] == false);
}

BOOST_AUTO_TEST_CASE(too_large_a_design_fails) {
  check_failure(on_stand_in({"area", "ulx3s", "--config", "lanes8", "--set", "memory=64KiB"}), 1,
                "block RAMs, and the chip has 208");
  check_failure(on_stand_in({"area", changed_board("ebr = \\d+", "ebr = 1")}), 1,
                "over its budget: ebr is 2, above the 1 in");
}

BOOST_AUTO_TEST_CASE(xilinx_area_counts_every_lane) {
  BOOST_TEST(contains(succeed(on_stand_in({"xilinx", "--config", "lanes4"})),
                      " 16 flip-flops, 4 DSP48E1"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace weft::test
