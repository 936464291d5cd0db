// The `weft` command: its options, messages and exit codes.
#include <elf.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <nlohmann/json.hpp>
#include <thread>

#include "support.h"

namespace weft::test {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

void expect(const Outcome& outcome, int exit_code, const Words& message_parts) {
  BOOST_TEST(outcome.exit_code == exit_code, outcome.exit_code << ": " << outcome.err);
  for (const std::string& part : message_parts) BOOST_TEST(contains(outcome.err, part));
}

void expect_failure(std::string_view name, int exit_code, const Words& message_parts) {
  for (const Words& command : {on_iss, on_checked_rtl}) {
    BOOST_TEST_CONTEXT(name << " with " << command[3]) {
      const Outcome outcome = execute(
          command + Words{"--max-cycles", "20000", program("faults.c"), "--", std::string(name)});
      BOOST_TEST(outcome.out == "before\n");
      expect(outcome, exit_code, message_parts);
    }
  }
}

std::string hello() { return source_folder / "sw/examples/hello.c"; }

}  // namespace

BOOST_AUTO_TEST_SUITE(command)

BOOST_AUTO_TEST_CASE(a_source_file_runs_and_leaves_statistics) {
  const Outcome outcome =
      execute(on_checked_rtl + Words{hello(), "--stats", scratch("s.json"), "--", "8"});
  BOOST_TEST(outcome.out == "Hello from Weft: 1/8 = 0.125\n", outcome.out << outcome.err);
  const auto stats = nlohmann::json::parse(read_file(scratch("s.json")));
  BOOST_CHECK(stats.at("config") == "lanes1");
  BOOST_CHECK(stats.at("cycles") > stats.at("instructions"));
  BOOST_CHECK(stats.at("flops") >= 16);
  BOOST_CHECK(stats.at("host_cpu_seconds") > 0);
}

BOOST_AUTO_TEST_CASE(cc_compiles_and_links_in_steps_without_warnings) {
  const std::string cpp = write_scratch("part.cpp", R"(#include <stdio.h>
    static struct Greeter { Greeter() { puts("first"); } ~Greeter() { puts("last"); } } greeter;)");
  for (const Words& step : {Words{"-S", hello(), "-o", scratch("hello.s")},
                            Words{"-c", scratch("hello.s"), "-o", scratch("hello.o")},
                            Words{scratch("hello.o"), cpp, "-fstack-protector-all", "-lm", "-o",
                                  scratch("hello.elf")}}) {
    const Outcome outcome = execute(Words{weft_command, "cc"} + step);
    BOOST_TEST(outcome.exit_code == 0);
    BOOST_TEST(outcome.err.empty(), outcome.err);
  }
  BOOST_TEST(contains(read_file(scratch("hello.s")), "vfrdiv.vf"));
  BOOST_TEST(execute(on_iss + Words{scratch("hello.elf")}).out ==
             "first\nHello from Weft: 1/100 = 0.01\nlast\n");
  expect(execute(on_iss + Words{scratch("hello.o")}), 125, {"an object file"});
}

BOOST_AUTO_TEST_CASE(a_trap_names_its_cause_pc_and_address) {
  expect_failure(
      "load", 139,
      {"load access fault (cause 5) at pc 0x8000", "(main+0x", "address 0x123456789abcdef0"});
  expect_failure("store", 139, {"store access fault", "address 0x0000000000000010"});
  expect_failure("odd-store", 139, {"store access fault", "address 0x0000000000000011"});
  expect_failure("jump", 139,
                 {"instruction access fault (cause 1) at pc 0x1000", "return address"});
  expect_failure("illegal", 132, {"illegal instruction", "0xc0051073, csrrw zero, cycle, a0"});
  expect_failure("breakpoint", 133, {"breakpoint"});
  expect_failure("atomic", 135, {"store address misaligned", "address 0x000000008000"});
  expect_failure("vector", 135, {"load address misaligned"});
}

BOOST_AUTO_TEST_CASE(a_program_that_cannot_end) {
  expect_failure("sleep", 125, {"deadlock", "wfi", "(main+0x"});
  expect_failure("loop", 124, {"the limit of 20000 cycles is reached", "(main+0x"});
  const Outcome outcome = execute(on_iss + Words{program("faults.c"), "--", "recurse"});
  BOOST_TEST(outcome.exit_code > 124);
  BOOST_TEST(contains(outcome.err, "the stack overflowed"));
}

BOOST_AUTO_TEST_CASE(memory_that_runs_out_is_named) {
  const auto run = [](const char* name) {
    return execute(on_iss + Words{program("faults.c"), "--", name});
  };
  expect(run("heap"), 139, {"the heap is exhausted", "--set memory="});
  BOOST_TEST(!contains(run("store").err, "heap"));
  expect(run("frame"), 139, {"the stack overflowed"});
  expect(run("stride"), 125, {"the stack overflowed"});
}

BOOST_AUTO_TEST_CASE(a_loop_on_one_instruction_is_named_while_it_runs) {
  const Outcome outcome = execute(
      Words{"bash", "-c", R"(exec 3< <(exec "$@" 2>&1); grep -m1 endless <&3; kill $!)", "bash"} +
      on_iss + Words{program("faults.c"), "--", "loop"});
  BOOST_TEST(contains(outcome.out, "the program is in an endless loop at pc 0x8"));
}

BOOST_AUTO_TEST_CASE(a_full_disk_is_named_once) {
  const Outcome outcome = execute(Words{"sh", "-c", R"("$@" >/dev/full)", "sh"} + on_iss +
                                  Words{program("faults.c"), "--", "none"});
  BOOST_TEST(outcome.err ==
             "weft: the program cannot write standard output: No space left on device\n");
}

// The limit on a file's size stands in for a disk that fills.
BOOST_AUTO_TEST_CASE(a_file_that_cannot_be_finished_leaves_the_old_one) {
  fs::create_directory(scratch("full"));
  for (const char* option : {"--stats", "--timeline", "--report", "--log-commits"}) {
    BOOST_TEST_INFO_SCOPE(option);
    const std::string file = write_scratch("full/out", "old");
    const Outcome outcome =
        execute(Words{"bash", "-c", R"(trap '' XFSZ; (ulimit -f 0; "$@") 2>&1 | cat)", "bash"} +
                on_checked_rtl + Words{program("faults.c"), option, file, "--", "none"});
    BOOST_TEST(contains(outcome.out, "cannot write " + file));
    BOOST_TEST(read_file(file) == "old");
    BOOST_TEST(std::distance(fs::directory_iterator(scratch("full")), {}) == 1);
  }
}

BOOST_AUTO_TEST_CASE(a_file_that_is_no_program_for_the_device) {
  const auto refused = [](const std::string& file, const std::string& reason) {
    expect(execute(on_iss + Words{file}), 125, {file, reason});
  };
  const std::string elf = read_file(program("faults.c"));
  const auto damaged = [&](size_t offset, char byte) {
    return write_scratch("damaged.elf", std::string(elf).replace(offset, 1, 1, byte));
  };
  refused(scratch("missing.elf"), "No such file");
  refused(source_folder, "not a regular file");
  refused(write_scratch("empty.elf", ""), "not a RISC-V program");
  refused(write_scratch("notes.txt", std::string(200, 'x')), "not a RISC-V program");
  refused(weft_command, "for another processor");
  refused(write_scratch("cut.elf", elf.substr(0, 30)), "no whole ELF header");
  for (const size_t length : {size_t{100}, size_t{5000}, elf.size() - 1}) {
    refused(write_scratch("cut.elf", elf.substr(0, length)), "truncated");
  }
  fs::resize_file(write_scratch("huge.elf", elf), uint64_t{20} << 30);
  refused(scratch("huge.elf"), "the limit is 1 GiB");
  refused(damaged(EI_CLASS, ELFCLASS32), "32-bit");
  refused(damaged(offsetof(Elf64_Ehdr, e_entry) + 4, 1), "entry point");
  refused(damaged(sizeof(Elf64_Ehdr) + offsetof(Elf64_Phdr, p_vaddr) + 3, 1),
          "linked at 0x1000000");
  refused(damaged(sizeof(Elf64_Ehdr) + offsetof(Elf64_Phdr, p_memsz) + 7, -1), "impossible size");
  refused(write_scratch("wrong.c", "int main( {"), "did not compile");

  const std::string big =
      write_scratch("big.c", "volatile char a[5 << 20]; int main() { return a[1]; }");
  refused(big, "too big");
  expect(execute(on_iss + Words{"--set", "memory=8MiB", big}), 0, {});
}

BOOST_AUTO_TEST_CASE(bad_options_are_refused) {
  const std::string elf = program("functions.c");
  const auto refused = [&](const Words& options, const std::string& reason) {
    expect(execute(on_iss + options + Words{elf}), 125, {reason});
  };
  for (const char* count : {"-1", "0", "1e6", "010"})
    refused({"--max-cycles", count}, "whole number");
  refused({"--check"}, "needs the target rtl");
  refused({"--config", "lanes5"}, "no configuration 'lanes5'");
  refused({"--set", "speed=11"}, "unknown key 'speed'");
  refused({"--set", "lanes=5"}, "lanes is 5");
  refused({"--dir", scratch("none")}, "no such folder");
  refused({"--stats", scratch("none/s.json")}, "cannot write");
  refused({"--stats", elf}, "a file of its own");
  expect(execute({weft_command}), 125, {"Usage"});
}

BOOST_AUTO_TEST_CASE(each_command_has_an_example) {
  for (const std::string name : {"cc", "run", "call", "as", "dis", "fuzz", "sched", "bench",
                                 "sweep", "classics", "config", "build", "wave"}) {
    const std::string help = execute({weft_command, name, "--help"}).out;
    BOOST_TEST_REQUIRE(contains(help, "Example"));
    BOOST_TEST(contains(help.substr(help.find("Example")), " weft " + name + ' '));
  }
}

BOOST_AUTO_TEST_CASE(a_mistyped_word_gets_the_nearest) {
  const auto refused = [](const Words& words, const Words& message_parts) {
    expect(execute(Words{weft_command} + words), 125, message_parts);
  };
  refused({"rnu", "a.c"}, {"no command 'rnu'; did you mean 'run'?", "'weft --help'"});
  refused({"run", "--sumary"}, {"no option '--sumary'; did you mean '--summary'?", "run --help"});
  refused({"sweep", "a.c", "--sett=lanes=1"}, {"did you mean '--set'?"});
  refused({"--check", "run", "a.c"}, {"weft has no option '--check'"});
  refused({"run", "a.c", "100"}, {"'100' is one argument too many", "after --"});
  refused({"config", "--", "lanes2"}, {"'lanes2'"});
  refused({"run"}, {"weft: FILE is required"});
}

BOOST_AUTO_TEST_CASE(output_that_is_lost_is_a_failure) {
  expect(execute({"sh", "-c", R"("$0" config >/dev/full)", weft_command}), 125,
         {"cannot write the standard output: No space left"});
}

BOOST_AUTO_TEST_CASE(closed_standard_streams_do_not_disturb_the_link) {
  const Words closing{"sh", "-c", R"(exec "$@" <&- >&-)", "sh"};
  expect(execute(closing + on_iss + Words{program("library.c"), "--", "lifetime"}), 42,
         {"no newline"});
}

BOOST_AUTO_TEST_CASE(two_runs_rebuild_a_stale_simulator_at_once) {
  const Words command = on_checked_rtl + Words{program("monitor.S")};
  BOOST_REQUIRE(execute(command).exit_code == 0);
  const fs::path simulator = build_folder / "simulators/1-512-4194304/weft-sim-rtl";
  const auto stale = fs::last_write_time(simulator) - 24h * 3650;
  fs::last_write_time(simulator, stale);
  Process first(command);
  Process second(command);
  BOOST_TEST(first.wait() == 0);
  BOOST_TEST(second.wait() == 0);
  BOOST_CHECK(fs::last_write_time(simulator) > stale);
  BOOST_TEST(execute(command).err.empty());
}

BOOST_AUTO_TEST_CASE(the_simulator_ends_when_weft_is_killed) {
  prctl(PR_SET_CHILD_SUBREAPER, 1);  // The orphan then becomes ours to wait for.
  pid_t simulator = 0;
  {
    const Process run(on_iss + Words{program("faults.c"), "--", "loop"});
    while ((simulator = child_of(run.id())) == 0) std::this_thread::sleep_for(10ms);
  }
  BOOST_TEST(waitpid(simulator, nullptr, 0) == simulator);
}

// Some programs give their children a socket where a shell would give a pipe.
BOOST_AUTO_TEST_CASE(a_source_may_come_from_a_socket) {
  for (const std::string command : {"as", "sched"}) {
    std::array<int, 2> ends{};
    BOOST_REQUIRE(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0);
    const FileDescriptor input(ends[0]), sender(ends[1]);
    const std::string source = "from_socket: ret\n", output = scratch(command + ".out");
    BOOST_REQUIRE(write(sender.get(), source.data(), source.size()) == std::ssize(source));
    shutdown(sender.get(), SHUT_WR);
    BOOST_TEST(Process({weft_command, command, "-", "-o", output}, {{0, input.get()}}).wait() == 0);
    BOOST_TEST(contains(read_file(output), "from_socket"));
  }
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace weft::test
