// The timed model against the RTL. bench_test does the same for the benchmarks that it runs.
#include "testbench/model/accuracy.h"

#include <boost/algorithm/string/replace.hpp>

#include "toolchain/random/generator.h"
#include "weft/device.h"

namespace weft::test {
namespace {

class Rivals {
 public:
  explicit Rivals(const std::string& config, const Words& settings = {})
      : name_(config), arguments_{"--config", config}, config_(Config::load(config)) {
    for (const std::string& setting : settings) {
      name_ += ' ' + setting;
      arguments_ = arguments_ + Words{"--set", setting};
      config_.set(setting);
    }
  }

  void on_loops() const {
    static const std::string elf = [] {
      const std::string file = scratch("loops.elf"),
                        source = source_folder / "testbench/model/loops.c";
      output_of({weft_command, "cc", "-O3", "-fno-math-errno", source, "-o", file});
      return file;
    }();
    const Words run = Words{weft_command, "run", elf} + arguments_;
    Accuracy accuracy;
    accuracy.add_rows(output_of(run), output_of(run + Words{"--target", "model"}));
    accuracy.check(name_ + ", loops");
  }

  void on_benchmarks(const std::string& what, const Words& choice) const {
    const auto cycles = [&](const char* target) {
      const std::string file = scratch("cycles.csv");
      output_of(Words{weft_command, "bench", "--target", target, "--record", file} + arguments_ +
                choice);
      return read_file(file);
    };
    Accuracy accuracy;
    accuracy.add_rows(cycles("rtl"), cycles("model"));
    accuracy.check(name_ + ", " + what);
  }

  // Every second one has traps. Interrupts stay masked, since their handler draws the next from the
  // time of day, and so would make two different runs of it.
  void on_random_programs(unsigned count) const {
    static const random::Repertoire repertoire(false);
    Device rtl = Device::open("rtl", {.config = config_});
    Device model = Device::open("model", {.config = config_});
    Accuracy cycles;
    Counters totals, differences;
    for (uint64_t seed = 1; seed <= count; ++seed) {
      const std::string elf = scratch("random.elf");
      const random::Program program = random::generate(
          repertoire, {.machine = config_, .seed = seed, .length = 400, .traps = seed % 2 == 0});
      std::string source = program.assembly();
      boost::replace_all(source, "csrsi mstatus, 8", "nop");
      output_of({weft_command, "cc", write_scratch("random.s", source), "-o", elf});
      rtl.load(elf);
      model.load(elf);
      const Counters theirs = rtl.launch_main().wait(Limits{}).counters;
      const Counters ours = model.launch_main().wait(Limits{}).counters;
      cycles.add("seed " + std::to_string(seed), theirs.at("cycles"), ours.at("cycles"));
      for (const auto& [counter, value] : theirs) {
        totals[counter] += value;
        differences[counter] +=
            std::max(value, ours.at(counter)) - std::min(value, ours.at(counter));
      }
    }
    cycles.check(name_ + ", random programs");
    for (const auto& [counter, difference] : differences) {
      BOOST_TEST(
          100 * difference <= 3 * totals[counter] + totals["cycles"] / 4,
          name_ << ": " << counter << " is off by " << difference << " of " << totals[counter]);
    }
  }

  void briefly() const {
    on_loops();
    on_random_programs(6);
    on_benchmarks("library",
                  {"daxpy:100", "ddot:100", "dgemv:20", "dgemm:18", "sgemm:18", "dcsrmv:24",
                   "dstencil9:12", "zfft:64", "dexp:70", "ssin:70", "dlinpack:12"});
  }

  void in_full() const {
    on_benchmarks("kernel set", {"--suite", "compiled"});
    on_benchmarks("library", {"--suite", "library"});
    on_loops();
    on_random_programs(30);
  }

 private:
  static std::string output_of(const Words& command) {
    const Outcome outcome = execute(command);
    BOOST_TEST_REQUIRE(outcome.exit_code == 0, outcome.err);
    return outcome.out;
  }

  std::string name_;
  Words arguments_;
  Config config_;
};

}  // namespace

BOOST_AUTO_TEST_SUITE(accuracy)

BOOST_AUTO_TEST_CASE(lanes1) { Rivals("lanes1").briefly(); }
BOOST_AUTO_TEST_CASE(lanes2) { Rivals("lanes2").briefly(); }
BOOST_AUTO_TEST_CASE(lanes4) { Rivals("lanes4").briefly(); }
BOOST_AUTO_TEST_CASE(lanes8) { Rivals("lanes8").briefly(); }

// One simulator has all three switches, and the other core.
BOOST_AUTO_TEST_CASE(switches) {
  Rivals("lanes2", {"vlen=256", "chaining=off", "skew=off", "ports=1", "issue=1", "fp_window=1"})
      .briefly();
}

BOOST_AUTO_TEST_SUITE_END()

// ./run accuracy
BOOST_AUTO_TEST_SUITE(matrix, *boost::unit_test::disabled())

BOOST_AUTO_TEST_CASE(lanes1) { Rivals("lanes1").in_full(); }
BOOST_AUTO_TEST_CASE(lanes2) { Rivals("lanes2").in_full(); }
BOOST_AUTO_TEST_CASE(lanes4) { Rivals("lanes4").in_full(); }
BOOST_AUTO_TEST_CASE(lanes8) { Rivals("lanes8").in_full(); }
BOOST_AUTO_TEST_CASE(no_chaining) { Rivals("lanes2", {"chaining=off"}).in_full(); }
BOOST_AUTO_TEST_CASE(no_skew) { Rivals("lanes4", {"skew=off"}).in_full(); }
BOOST_AUTO_TEST_CASE(one_port) { Rivals("lanes2", {"ports=1"}).in_full(); }
BOOST_AUTO_TEST_CASE(other_core) {
  Rivals("lanes1", {"vlen=2048", "issue=2", "fp_window=2"}).in_full();
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace weft::test
