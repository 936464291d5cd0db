// `./run` for a user who is not root, with mocks of the tools that it calls.
#include "testbench/host/support.h"

namespace weft::test {
namespace {

namespace fs = std::filesystem;

// A machine on which `missing` are the packages that are not installed. Each mock that would change
// something prints how it was called. An empty `sudo` is none.
Outcome run_script(const Words& arguments, const std::string& missing, const std::string& sudo,
                   const std::string& clang = "clang-22") {
  fs::remove_all(scratch("machine"));
  fs::create_directories(scratch("machine/bin"));
  const auto mock = [](const std::string& name, const std::string& script) {
    fs::permissions(write_scratch("machine/bin/" + name, "#!/bin/sh\n" + script + "\n"),
                    fs::perms::owner_all);
  };
  for (const char* tool : {"bash", "dirname", "env", "nproc", "readlink"}) {
    fs::create_symlink(fs::path("/usr/bin") / tool, scratch("machine/bin/") + tool);
  }
  mock("id", "echo 1000");
  mock(clang, "");
  mock("apt-cache", "");
  mock("dpkg-query", "case ' " + missing + " ' in *\" $4 \"*) ;; *) echo installed; esac");
  mock("apt-get", "echo apt-get \"$@\" >&2");
  mock("cmake", "echo cmake \"$@\" >&2");
  if (!sudo.empty()) mock("sudo", sudo);
  fs::copy(source_folder / "run", scratch("machine/run"));
  return execute(Words{"env", "PATH=" + scratch("machine/bin"), scratch("machine/run")} +
                 arguments);
}

constexpr const char* willing_sudo = R"([ "$1" = true ] || exec "$@")";

}  // namespace

BOOST_AUTO_TEST_SUITE(run_script_as_user)

BOOST_AUTO_TEST_CASE(it_says_what_it_will_install_before_it_asks_for_a_password) {
  const Outcome outcome = run_script({"build"}, "verilator gtkwave", willing_sudo);
  BOOST_TEST(outcome.exit_code == 0);
  BOOST_TEST(outcome.err.starts_with("==> To install with apt: verilator gtkwave\n"));
  BOOST_TEST(contains(outcome.err, "--no-install-recommends verilator gtkwave\ncmake"));
}

BOOST_AUTO_TEST_CASE(without_root_it_prints_the_command_for_someone_who_has_it) {
  for (const char* sudo : {"", "exit 1"}) {
    const Outcome outcome = run_script({"build"}, "verilator gtkwave", sudo);
    BOOST_TEST(outcome.exit_code == 1);
    BOOST_TEST(contains(outcome.err, "apt-get install --no-install-recommends verilator gtkwave"));
    BOOST_TEST(!contains(outcome.err, "cmake"));
  }
}

BOOST_AUTO_TEST_CASE(without_root_it_builds_if_only_extras_are_missing) {
  const Outcome outcome = run_script({"build"}, "flang-22 gtkwave", "");
  BOOST_TEST(outcome.exit_code == 0);
  BOOST_TEST(contains(outcome.err, "Going on without flang-22 gtkwave"));
  BOOST_TEST(contains(outcome.err, "cmake --build"));
}

BOOST_AUTO_TEST_CASE(it_needs_no_root_if_nothing_is_missing) {
  const Outcome outcome = run_script({"build"}, "", "echo sudo was called >&2");
  BOOST_TEST(outcome.exit_code == 0);
  BOOST_TEST(outcome.err.starts_with("cmake"));
}

BOOST_AUTO_TEST_CASE(an_older_clang_is_kept_only_by_someone_who_cannot_install) {
  const std::string missing = "clang-22 flang-19";
  BOOST_TEST(run_script({"--dry-run", "build"}, missing, willing_sudo, "clang-19").out ==
             "clang-22\n");
  BOOST_TEST(run_script({"--dry-run", "build"}, missing, "", "clang-19").out == "\n");
}

BOOST_AUTO_TEST_CASE(a_dry_run_only_lists_the_packages) {
  const Outcome outcome = run_script({"--dry-run", "test"}, "libmpfr-dev make", willing_sudo);
  BOOST_TEST(outcome.exit_code == 0);
  BOOST_TEST(outcome.out == "make libmpfr-dev\n");
  BOOST_TEST(outcome.err == "");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace weft::test
