// Runs the commands in the manual's `sh` and `console` blocks, and compares what they print.
//
// Each page gets a folder with the checkout's parts and the stand-ins of files/. In what a command
// is shown to print, "..." stands for anything. A block after "<!-- not run: WHY -->" is not run.
#include <boost/algorithm/string.hpp>
#include <regex>

#include "testbench/host/support.h"

namespace weft::test {
namespace {

namespace fs = std::filesystem;

// These need a board, a screen, a debugger, a vendor's tool or many minutes, or are the tests.
const std::regex elsewhere(
    R"(\./run |cmake |build/tests/|uart:|weft wave|--gdb|fpga (build|load|area|xilinx)|measure\.py|)"
    R"(vivado|quartus|weft-sim-)");

struct Example {
  std::string place, command;
  Words output{};
  bool runs;
};

Words split(const std::string& text, const char* separator) {
  Words parts;
  return boost::iter_split(parts, text, boost::first_finder(separator));
}

std::vector<Example> examples_of(const fs::path& page) {
  std::vector<Example> examples;
  std::string kind, before;
  bool runs = false, continues = false;
  size_t number = 0;
  for (const std::string& line : split(read_file(page), "\n")) {
    ++number;
    if (line.starts_with("```")) {
      kind = line.substr(3);
      runs = !before.starts_with("<!-- not run: ");
    } else if (continues) {
      examples.back().command += "\n" + line;
    } else if (kind == "sh" || (kind == "console" && line.starts_with("$ "))) {
      examples.push_back({.place = page.filename().string() + ":" + std::to_string(number),
                          .command = line.substr(kind == "sh" ? 0 : 2),
                          .runs = runs});
    } else if (kind == "console" && !line.empty()) {
      examples.back().output.push_back(line);
    }
    continues = (kind == "sh" || kind == "console") &&
                (line.ends_with('\\') || line.ends_with("; do") ||
                 (continues && examples.back().command.starts_with("for ") && line != "done"));
    before = line;
  }
  return examples;
}

// What cannot be run must at least name options that exist.
void check_options(const std::string& command) {
  static const std::regex call(R"(\bweft ((?:fpga )?[a-z]+)((?:\\\n|[^;&|#\n])*))");
  static const std::regex option(R"( (--[a-z][-a-z]*))");
  for (std::sregex_iterator at(command.begin(), command.end(), call), end; at != end; ++at) {
    const Outcome help = execute(Words{weft_command} + split((*at)[1], " ") + Words{"--help"});
    BOOST_TEST(contains(help.out, "weft " + (*at)[1].str()));
    const std::string words = split((*at)[2], " -- ").front();
    for (std::sregex_iterator word(words.begin(), words.end(), option); word != end; ++word) {
      BOOST_TEST(contains(help.out, (*word)[1].str()));
    }
  }
}

void run(const Example& example, const fs::path& folder) {
  // The system's Python has NumPy, and a version manager's may come before it on the path.
  const Outcome outcome =
      execute({"bash", "-eo", "pipefail", "-c",
               "cd \"$0\"; PATH=$PWD/build/bin:$1:$2:$PATH; exec 2>&1\n" + example.command, folder,
               fs::path(qemu_path).parent_path(), fs::path(PYTHON).parent_path()});
  const bool shows_failure =
      !example.output.empty() && (example.output.front().starts_with("weft: ") ||
                                  example.output.front().find(": error: ") != std::string::npos);
  BOOST_TEST((outcome.exit_code != 0) == shows_failure, outcome.out);
  if (!has_reference_clang) return;
  size_t from = 0;
  for (const std::string& line : example.output) {
    for (const std::string& part : split(line, "...")) {
      from = outcome.out.find(boost::trim_copy(part), from);
      if (from != std::string::npos) continue;
      BOOST_ERROR("'" << line << "' is not in what it printed:\n" << outcome.out);
      return;
    }
  }
}

std::vector<fs::path> pages() {
  std::vector<fs::path> found{source_folder / "README.md"};
  for (const fs::path& file : fs::directory_iterator(source_folder / "docs")) {
    if (file.extension() == ".md") found.push_back(file);
  }
  return found;
}

}  // namespace

BOOST_AUTO_TEST_CASE(commands) {
  size_t count = 0;
  for (const fs::path& page : pages()) {
    const fs::path folder = scratch(page.stem().string());
    fs::copy(source_folder / "testbench/docs/files", folder, fs::copy_options::recursive);
    for (const char* part : {"rtl", "sw", "systemc", "testbench"}) {
      fs::create_directory_symlink(source_folder / part, folder / part);
    }
    fs::create_directory_symlink(build_folder, folder / "build");
    for (const Example& example : examples_of(page)) {
      BOOST_TEST_INFO_SCOPE(example.place << ": " << example.command);
      if (example.runs && !std::regex_search(example.command, elsewhere)) {
        run(example, folder);
        ++count;
      } else {
        check_options(example.command);
      }
    }
  }
  BOOST_TEST_MESSAGE(count << " commands ran");
  BOOST_TEST(count > 20U);
}

BOOST_AUTO_TEST_CASE(links) {
  const std::regex link(R"(\]\((?!http)([^)#]*)(?:#([^)]*))?\))"), dropped("[^-_a-z0-9 ]");
  for (const fs::path& page : pages()) {
    const std::string text = read_file(page);
    for (std::sregex_iterator at(text.begin(), text.end(), link), end; at != end; ++at) {
      BOOST_TEST_INFO_SCOPE(page.filename() << ": " << at->str());
      const fs::path target = at->length(1) == 0 ? page : page.parent_path() / at->str(1);
      BOOST_TEST(fs::exists(target));
      if (at->length(2) == 0) continue;
      Words anchors;
      for (const std::string& line : split(read_file(target), "\n")) {
        if (!line.starts_with('#')) continue;
        const std::string title = std::regex_replace(boost::to_lower_copy(line), dropped, "");
        anchors.push_back(boost::replace_all_copy(boost::trim_copy(title), " ", "-"));
      }
      BOOST_TEST(std::ranges::count(anchors, at->str(2)) > 0);
    }
  }
}

}  // namespace weft::test
