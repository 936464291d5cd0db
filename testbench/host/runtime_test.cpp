// The C library and the monitor, as a program sees them.
#include "support.h"

namespace weft::test {
namespace {

namespace fs = std::filesystem;

// One ELF file must do the same under QEMU, on the model and on the RTL.
void expect_everywhere(std::string_view source, const Words& arguments, const Outcome& expected,
                       std::string_view input = "") {
  const std::string elf = program(source);
  for (const Words& command :
       {on_qemu + Words{elf}, on_iss + Words{elf, "--"}, on_checked_rtl + Words{elf, "--"}}) {
    BOOST_TEST_CONTEXT(command[0] << ' ' << command[2] << ' ' << command[3]) {
      const Outcome outcome = execute(command + arguments, input);
      BOOST_TEST(outcome.exit_code == expected.exit_code, outcome.exit_code << ": " << outcome.err);
      BOOST_TEST(outcome.out == expected.out);
      BOOST_TEST(contains(outcome.err, expected.err));
    }
  }
}

Outcome run_library(const Words& options, const Words& arguments) {
  return execute(on_iss + options + Words{program("library.c"), "--"} + arguments);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(runtime)

BOOST_AUTO_TEST_CASE(printf_and_libm) {
  expect_everywhere("library.c", {"formats"},
                    {0, "-1 1099511627776 0xff text| 3.14 1e-09 1.414214e+00 2.71828182846\n", ""});
}

BOOST_AUTO_TEST_CASE(arguments_arrive_unchanged) {
  expect_everywhere("library.c", {"arguments", "", "a b", "--help", "--", "[1,2]", "12345678", "é"},
                    {0, "[][a b][--help][--][[1,2]][12345678][é]", ""});
}

BOOST_AUTO_TEST_CASE(constructors_thread_variables_and_exit) {
  expect_everywhere("library.c", {"lifetime"}, {42, "1 1 -1 0 goodbye", "no newline"});
}

BOOST_AUTO_TEST_CASE(standard_input) {
  expect_everywhere("library.c", {"sum"}, {0, "103.5 1\n", ""},
                    "1 2.5" + std::string(600, '\n') + "1e2");
}

BOOST_AUTO_TEST_CASE(memmove_and_memset) {
  expect_everywhere("library.c", {"moves"}, {0, "moved\n", ""});
}

BOOST_AUTO_TEST_CASE(clocks_advance) {
  expect_everywhere("library.c", {"clocks"}, {0, "1 1\n", ""});
}

BOOST_AUTO_TEST_CASE(a_failed_assertion) {
  expect_everywhere("library.c", {"assertion"}, {134, "", "assertion \"argv[0] != NULL\" failed"});
}

BOOST_AUTO_TEST_CASE(a_program_without_main) {
  expect_everywhere("functions.c", {}, {127, "", "this program has no main function"});
}

BOOST_AUTO_TEST_CASE(the_monitor_keeps_registers) {
  expect_everywhere("monitor.S", {}, {0, "", ""});
}

BOOST_AUTO_TEST_CASE(the_heap_grows_with_the_memory_and_runs_out_cleanly) {
  for (const int kib : {256, 1024}) {
    const Outcome outcome =
        run_library({"--set", "memory=" + std::to_string(kib) + "K"}, {"exhaust"});
    BOOST_REQUIRE_MESSAGE(outcome.exit_code == 0, outcome.err);
    BOOST_TEST(std::stoi(outcome.out) > kib * 15 / 16 - 64);
    BOOST_TEST(std::stoi(outcome.out) < kib);
  }
}

// A system call takes about eighty instructions.
BOOST_AUTO_TEST_CASE(small_allocations_seldom_call_the_host) {
  const std::string source = write_scratch("many.c", R"(
    #include <unistd.h>
    int main(void) {
      char* first = sbrk(0);
      for (int i = 0; i < 20000; i++) if (sbrk(16) != first + 16 * i) return 1;
      if (sbrk(-320000) != first + 320000 || sbrk(-1) != (void*)-1) return 2;
      return sbrk(1L << 62) != (void*)-1 || sbrk(0) != first;
    })");
  const Outcome outcome = execute(on_iss + Words{"--max-cycles", "1200000", source});
  BOOST_TEST(outcome.exit_code == 0, outcome.err);
}

BOOST_AUTO_TEST_CASE(fread_and_fwrite_go_by_the_block) {
  const Outcome mixed = execute(on_iss + Words{"--dir", scratch(""), "--dir", "/dev",
                                               program("blocks.c"), "--", scratch("blocks")});
  BOOST_TEST(mixed.exit_code == 0, mixed.err);
  const std::string text = "a line\n" + std::string(50000, 'x');
  const Outcome copied =
      execute(on_iss + Words{"--max-cycles", "20000", program("blocks.c")}, text);
  BOOST_TEST((copied.out == text), copied.err);
}

BOOST_AUTO_TEST_CASE(files_are_reached_only_under_dir) {
  const std::string open = scratch("open");
  fs::create_directory(open);
  fs::create_directory(scratch("open2"));
  const std::string inside = write_scratch("open/in", "first\nsecond\n");
  const std::string secret = write_scratch("open2/secret", "secret\n");
  const std::string out = write_scratch("open/out", "old\n");
  fs::create_symlink(secret, open + "/link");
  fs::create_symlink(scratch("open2/new"), open + "/dangling");
  const Words allowed{"--dir", open + "/"};

  BOOST_TEST(run_library(allowed, {"copy", inside, out}).exit_code == 0);
  BOOST_TEST(read_file(out) == "old\n13 first\n");
  BOOST_TEST(run_library(allowed, {"copy", open + "/none", out}).out ==
             "No such file or directory\n");

  BOOST_TEST(contains(run_library({}, {"copy", inside, out}).err, "allow it with --dir"));
  for (const std::string& path :
       {secret, open + "/../open2/secret", open + "/link", open + "/.."}) {
    BOOST_TEST(run_library(allowed, {"copy", path, out}).out == "Permission denied\n");
  }
  BOOST_TEST(run_library(allowed, {"copy", inside, open + "/dangling"}).exit_code == 1);
  BOOST_TEST(!fs::exists(scratch("open2/new")));

  BOOST_TEST(run_library(allowed, {"erase", secret}).exit_code == EACCES);
  BOOST_TEST(run_library(allowed, {"erase", open + "/link"}).exit_code == 0);
  BOOST_TEST(!fs::is_symlink(open + "/link"));
  BOOST_TEST(read_file(secret) == "secret\n");
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace weft::test
