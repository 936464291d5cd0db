#include "explain.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <set>
#include <sstream>
#include <stdexcept>

#include "fortran.h"
#include "tools.h"
#include "weft/functions.h"
#include "weft/process.h"

namespace weft::cc {
namespace {

namespace fs = std::filesystem;

// A remark that a pragma asked for belongs to no pass.
constexpr const char* passes = "^(loop-(vectorize|interchange|distribute|idiom|unroll|delete))?$";

bool starts_loop(std::string_view text, Language language) {
  std::string lower;
  for (const unsigned char letter : text) {
    lower += std::isalnum(letter) != 0 || letter == '_' ? std::tolower(letter) : ' ';
  }
  std::istringstream words(lower);
  std::string word;
  words >> word;
  const std::string_view code = trimmed(text);
  if (code.empty() || std::isalnum(static_cast<unsigned char>(code.front())) == 0) return false;
  if (language != Language::Fortran) return word == "for" || word == "while" || word == "do";
  const bool labelled = std::isdigit(static_cast<unsigned char>(word.front())) != 0 ||
                        trimmed(code.substr(word.size())).starts_with(':');
  if (labelled) words >> word;
  return word == "do";
}

// LLVM says nothing of a loop that holds another, or of one that an early pass removed.
void add_silent_loops(std::vector<Finding>& findings, const std::string& file,
                      const Evidence& evidence, Sources& sources) {
  std::set<unsigned> explained;
  std::set<unsigned> in_outer_loop;
  for (const Finding& finding : findings) {
    if (finding.place.file == file) explained.insert(finding.place.line);
  }
  for (const Instruction& instruction : evidence.listing) {
    if (instruction.place.file == file && !instruction.loop.empty() &&
        !instruction.in_innermost_loop) {
      in_outer_loop.insert(instruction.place.line);
    }
  }
  const bool vectorizer_ran =
      std::ranges::count(evidence.remarks, "loop-vectorize", &Remark::pass) != 0;
  unsigned number = 0;
  for (const std::string& text : sources.lines(file)) {
    if (explained.contains(++number) || !starts_loop(text, evidence.language)) continue;
    if (in_outer_loop.contains(number)) {
      findings.push_back({{file, number}, "outer loop: LLVM vectorizes only innermost loops"});
    } else if (vectorizer_ran) {
      findings.push_back({{file, number}, "not seen by the vectorizer: removed, or never used"});
    } else {
      findings.push_back({{file, number},
                          "not seen by the vectorizer: removed, never used, or compiled with "
                          "less than -O2"});
    }
  }
}

void print(std::FILE* stream, const std::vector<Finding>& findings, Sources& sources) {
  std::map<Place, std::vector<Finding>> lines;
  for (const Finding& finding : findings) {
    if (finding.place.line == 0) continue;
    std::vector<Finding>& here = lines[{finding.place.file, finding.place.line}];
    if (std::ranges::count(here, finding.text, &Finding::text) == 0) here.push_back(finding);
  }
  for (const auto& [place, here] : lines) {
    fmt::print(stream, "{}:{}: {}\n", place.file, place.line, trimmed(sources.line(place)));
    // An inlined loop can fare differently in each caller.
    std::set<std::string> functions;
    for (const Finding& finding : here) functions.insert(finding.function);
    functions.erase("");
    for (const Finding& finding : here) {
      const bool named = functions.size() > 1 && !finding.function.empty();
      fmt::print(stream, "    {}{}\n", finding.text,
                 named ? " (in " + source_name(finding.function) + ")" : "");
      if (!finding.remedy.empty()) fmt::print(stream, "      remedy: {}\n", finding.remedy);
    }
  }
}

bool may_reorder(const Words& flags) {
  return std::ranges::any_of(flags, [](const std::string& flag) {
    return flag == "-ffast-math" || flag == "-Ofast" || flag == "-fassociative-math";
  });
}

}  // namespace

int explain(const CommandLine& line, const fs::path& module_folder, const Words& flags) {
  std::vector<Argument> inputs = line.inputs();
  std::erase_if(inputs, [](const Argument& input) {
    return input.language == Language::None || input.language == Language::Assembly;
  });
  if (inputs.empty()) throw std::runtime_error("--explain needs a C, C++ or Fortran source");

  const TemporaryFolder scratch;
  const fs::path assembly = scratch.path() / "code.s";
  const fs::path records = scratch.path() / "records.yaml";
  const Words recording = flags + Words{"-gline-tables-only", "-fverbose-asm", "-Qunused-arguments",
                                        "-foptimization-record-file=" + records.string(),
                                        std::string("-foptimization-record-passes=") + passes};
  std::FILE* stream = line.output == "-" ? stderr : stdout;
  Sources sources;
  for (const Argument& input : inputs) {
    int status = 0;
    if (input.language == Language::Fortran) {
      CommandLine recorded = line;
      recorded.arguments.push_back({Argument::Kind::ForFlang, recording});
      status = translate_fortran(recorded, input, module_folder, assembly);
    } else {
      const Words type = input.type.empty() ? Words{} : Words{"-x", input.type};
      status = run(clang_command(line) + line.flags_for(input.language) + recording + type +
                   Words{input.file(), "-Wno-pass-failed", "-fno-lto", "-MF", "/dev/null", "-S",
                         "-o", assembly});
    }
    if (status != 0) return status;

    const Listing code = read_listing(assembly);
    const Evidence evidence{input.language, may_reorder(line.flags_for(input.language)),
                            read_remarks(records, code), code.instructions};
    std::vector<Finding> findings = loop_findings(evidence, sources);
    add_silent_loops(findings, normal_path(input.file()), evidence, sources);
    std::ranges::move(code_findings(evidence), std::back_inserter(findings));
    if (findings.empty()) fmt::print(stream, "{}: no loops\n", input.file());
    print(stream, findings, sources);
  }
  return 0;
}

}  // namespace weft::cc
