// Weft as others get it: installed and then moved, from its package, and through FetchContent.
#include <fcntl.h>

#include <csignal>
#include <pugixml.hpp>
#include <set>
#include <thread>

#include "testbench/host/support.h"

namespace weft::test {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

const std::string launcher = LAUNCHER;
const std::string flags = FLAGS;  // A sanitized library links only into a sanitized program.

// In a home folder with nothing of Weft's in it, and with the CMake build's compiler cache.
Words as_user(const Words& command) {
  static const std::string home = scratch("my home");
  fs::create_directory(home);
  return Words{"env",
               "-C",
               home,
               "-u",
               "WEFT_CACHE",
               "XDG_CACHE_HOME=" + home + "/cache",
               "OBJCACHE=" + launcher} +
         command;
}

// ccache would follow XDG_CACHE_HOME.
struct KeepCompilerCache {
  KeepCompilerCache() {
    const std::string folder = execute({"sh", "-c", "printf %s \"$(ccache -k cache_dir)\""}).out;
    setenv("CCACHE_DIR", folder.c_str(), 1);
  }
};

std::string output_of(const Words& command) {
  const Outcome outcome = execute(as_user(command));
  BOOST_TEST_REQUIRE(outcome.exit_code == 0, command.back() << ": " << outcome.out << outcome.err);
  return outcome.out;
}

const fs::path& prefix() {
  static const fs::path moved = [] {
    output_of({"cmake", "--install", build_folder, "--prefix", scratch("first")});
    fs::rename(scratch("first"), scratch("my weft"));
    return scratch("my weft");
  }();
  return moved;
}

Words installed(const Words& arguments) { return Words{prefix() / "bin/weft"} + arguments; }
std::string example(const std::string& name) { return prefix() / "share/weft/sw/examples" / name; }

Words hello_on_rtl() {
  return installed({"run", "--config", "lanes1", "--check", example("hello.c"), "--", "10"});
}

std::multiset<std::string> files_in_cache() {
  std::multiset<std::string> names;
  for (const auto& entry : fs::recursive_directory_iterator(scratch("my home/cache"))) {
    if (!entry.is_directory()) names.insert(entry.path().filename());
  }
  return names;
}

bool a_process_works_in(const fs::path& folder) {
  return std::ranges::any_of(fs::directory_iterator("/proc"), [&](const fs::path& process) {
    std::error_code gone;
    return fs::read_symlink(process / "cwd", gone).string().starts_with(folder.string());
  });
}

bool within(std::chrono::seconds limit, const auto& condition) {
  for (auto waited = 0ms; waited < limit && !condition(); waited += 20ms) {
    std::this_thread::sleep_for(20ms);
  }
  return condition();
}

FileDescriptor scratch_stream(std::string_view name) {
  return FileDescriptor(open(write_scratch(name, "").c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
}

void build_project(const fs::path& source, const std::string& build, const Words& settings) {
  output_of(Words{"cmake", "-S", source, "-B", build, "-DCMAKE_CXX_COMPILER_LAUNCHER=" + launcher,
                  "-DCMAKE_CXX_FLAGS=" + flags} +
            settings);
  output_of({"cmake", "--build", build, "--parallel", "2"});
}

void check_outside_project(const std::string& build, const Words& settings) {
  build_project(source_folder / "testbench/install/project", build, settings);
  BOOST_TEST(output_of({build + "/assembler", "vadd.vv v1, v2, v3"}).starts_with("\177ELF"));
  for (const char* target : {"rtl", "model"}) {
    BOOST_TEST(output_of({build + "/driver", target}) == "14 14 14\n");
    BOOST_TEST(contains(output_of({build + "/platform", target}), "y += 2 x is right"));
  }
}

// The failed assertions in the JUnit file of the example of users' tests.
size_t failures_of_example(const std::string& build) {
  output_of({"cmake", "--build", build});
  const int exit_code = execute(as_user({"ctest", "--test-dir", build})).exit_code;
  pugi::xml_document report;
  BOOST_REQUIRE(report.load_file((build + "/junit.xml").c_str()));
  BOOST_TEST(report.select_nodes("/testsuite/testcase").size() == 4U);
  const size_t failures = report.select_nodes("//failure").size();
  BOOST_TEST((exit_code == 0) == (failures == 0));
  return failures;
}

}  // namespace

BOOST_TEST_GLOBAL_FIXTURE(KeepCompilerCache);

BOOST_AUTO_TEST_SUITE(installation)

// The checkout cannot be taken away while its tests run. Names of sources in messages do no harm.
BOOST_AUTO_TEST_CASE(nothing_leads_back_to_the_checkout) {
  const std::set<fs::path> sources{".cpp", ".cxx", ".h", ".hpp", ".sv"};
  for (const auto& entry : fs::recursive_directory_iterator(prefix())) {
    BOOST_TEST(!entry.is_symlink(), entry.path());
    if (entry.is_directory()) continue;
    const std::string bytes = read_file(entry.path());
    for (const std::string folder : {source_folder / "", build_folder}) {
      for (size_t at = bytes.find(folder); at != bytes.npos; at = bytes.find(folder, at + 1)) {
        const size_t end = bytes.find_first_of(std::string("\0\n :", 4), at + folder.size());
        const fs::path named = bytes.substr(at, end - at);
        BOOST_TEST(sources.contains(named.extension()), entry.path() << " names " << named);
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(each_command_finds_its_files) {
  const std::string cxx = write_scratch(
      "a.cpp",
      "#include <weft/kernels.h>\n#include <array>\nint main() { return std::array{0}[0]; }");
  for (const Words& arguments : std::initializer_list<Words>{
           {"run", "--target", "iss", cxx},
           {"run", "--target", "model", "--config", "mesh2x2", example("mesh/pipeline.c"), "--",
            "9"},
           {"cc", example("fortran/matmul.f90"), "-o", "matmul.elf"},
           {"sched", example("sched/add_scalar.s"), "--machine", "textbook", "-o", "fast.s"},
           {"sweep", example("hello.c"), "--config", "cray1,lanes2", "--", "10"},
           {"classics", "chaining"},
           {"bench", "--target", "model", "daxpy:8"},
           {"bench", "--target", "iss", "--suite", "compiled"},
           {"fpga", "export", "--top", "weft_axi_top", "--out", "exported"}}) {
    output_of(installed(arguments));
  }
  fs::create_symlink(prefix() / "bin/weft", scratch("link"));
  BOOST_TEST(contains(output_of({scratch("link"), "config"}), "lanes = 4"));
  fs::copy(prefix() / "bin/weft", scratch("my home/copy"));
  BOOST_TEST(contains(execute({scratch("my home/copy"), "config"}).err, "Weft's files are not in"));
}

BOOST_AUTO_TEST_CASE(a_cache_that_cannot_be_written_is_named) {
  const std::string file = write_scratch("a file", "");
  const Outcome outcome = execute(Words{"env", "WEFT_CACHE=" + file} + hello_on_rtl());
  BOOST_TEST(outcome.exit_code == 125);
  BOOST_TEST(contains(outcome.err, "cannot keep a simulator at " + file));
}

BOOST_AUTO_TEST_CASE(after_a_build_is_killed_two_runs_share_the_next) {
  const std::string cache = scratch("my home/cache");
  {
    const FileDescriptor log = scratch_stream("killed");
    const Process killed(as_user(hello_on_rtl()), {{2, log.get()}});
    BOOST_REQUIRE(within(60s, [] { return contains(read_file(scratch("killed")), "Verilating"); }));
    BOOST_TEST(a_process_works_in(cache));
  }
  BOOST_TEST(within(5s, [&] { return !a_process_works_in(cache); }));
  BOOST_TEST(!files_in_cache().contains("weft-sim-rtl"));

  const FileDescriptor out = scratch_stream("raced out"), err = scratch_stream("raced err");
  Process first(as_user(hello_on_rtl()), {{1, out.get()}, {2, err.get()}});
  Process second(as_user(hello_on_rtl()), {{1, out.get()}, {2, err.get()}});
  BOOST_TEST(first.wait() + second.wait() == 0);
  const std::string hello = "Hello from Weft: 1/10 = 0.1\n", log = read_file(scratch("raced err"));
  BOOST_TEST(read_file(scratch("raced out")) == hello + hello);
  BOOST_TEST(contains(log, "waiting for another run"));
  BOOST_TEST(log.find("Verilating") == log.rfind("Verilating"));
  const std::multiset<std::string> kept{"1-512-4194304.lock", "tile.o", "weft-sim-rtl"};
  BOOST_TEST(files_in_cache() == kept, boost::test_tools::per_element());
}

BOOST_AUTO_TEST_CASE(a_copy_of_the_installation_has_the_same_simulators) {
  const std::string folder = output_of(installed({"build", "--config", "lanes1"}));
  fs::copy(prefix(), scratch("copy"), fs::copy_options::recursive);
  const Outcome outcome = execute(as_user({scratch("copy/bin/weft"), "build", "--config=lanes1"}));
  BOOST_TEST(outcome.out == folder);
  BOOST_TEST(outcome.err == "");
}

BOOST_AUTO_TEST_CASE(another_project_finds_it) {
  const std::string build = scratch("found");
  check_outside_project(build, {"-DCMAKE_PREFIX_PATH=" + prefix().string(),
                                "-DWEFT_EXAMPLES=" + (prefix() / "share/weft").string()});
  const Outcome lost = execute({"env", "WEFT_PREFIX=" + build, build + "/driver", "iss"});
  BOOST_TEST(contains(lost.err, "Weft's files are not in " + build));
}

BOOST_AUTO_TEST_CASE(the_example_of_users_tests_fails_a_slow_kernel_and_a_wrong_one) {
  const std::string source = scratch("kernels"), build = scratch("kernels/build");
  fs::copy(example("ci"), source, fs::copy_options::recursive);
  const std::string kernels = read_file(source + "/kernels.c");
  write_scratch("kernels/kernels.c", "#include \"change.h\"\n" + kernels);
  write_scratch("kernels/change.h", "");
  build_project(source, build, {"-DCMAKE_PREFIX_PATH=" + prefix().string()});
  BOOST_TEST(failures_of_example(build) == 0U);
  write_scratch("kernels/change.h", "#pragma clang optimize off\n");
  BOOST_TEST(failures_of_example(build) == 2U);
  write_scratch("kernels/change.h",
                "#include <stdint.h>\n#undef INT32_MIN\n#define INT32_MIN -999\n");
  BOOST_TEST(failures_of_example(build) == 1U);
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(fetch)

BOOST_AUTO_TEST_CASE(another_project_fetches_the_last_commit) {
  const std::string commit = output_of({"git", "-C", source_folder, "rev-parse", "HEAD"});
  check_outside_project(scratch("fetched"), {"-DWEFT_URL=file://" + source_folder.string(),
                                             "-DWEFT_TAG=" + commit.substr(0, commit.find('\n')),
                                             "-DWEFT_EXAMPLES=" + source_folder.string()});
  BOOST_TEST(contains(output_of({"ctest", "--test-dir", scratch("fetched"), "-N"}), "Tests: 0"));
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(package)

BOOST_AUTO_TEST_CASE(apt_accepts_it_and_its_command_runs) {
  output_of({"cpack", "--config", build_folder / "CPackConfig.cmake", "-B", scratch("package")});
  output_of({"sh", "-c", "apt-get install --simulate ../package/weft_*.deb"});
  output_of({"sh", "-c", "dpkg --extract ../package/weft_*.deb root"});
  const Words hello{"root/usr/bin/weft", "run", "root/usr/share/weft/sw/examples/hello.c"};
  BOOST_TEST(output_of(hello + Words{"--", "10"}) == "Hello from Weft: 1/10 = 0.1\n");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace weft::test
