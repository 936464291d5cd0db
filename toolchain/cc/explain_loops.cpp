// Puts LLVM's remarks on loops into plain words.
#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <set>

#include "explain.h"
#include "weft/config.h"

namespace weft::cc {
namespace {

constexpr const char* forbidden = "a directive forbids it";
constexpr const char* carried_scalar =
    "a loop-carried dependence on a value that is neither a counter nor a reduction";

bool in_name(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_' || letter == '.';
}

// The name that starts at `at`, with its subscripts.
std::string_view reference_from(std::string_view text, size_t at) {
  size_t end = at;
  for (int depth = 0; end < text.size(); ++end) {
    if (contains("[(", {&text[end], 1})) {
      ++depth;
    } else if (depth > 0 && contains("])", {&text[end], 1})) {
      --depth;
    } else if (depth == 0 && !in_name(text[end])) {
      break;
    }
  }
  return text.substr(at, end - at);
}

// The array element that a load or a store at `place` names. clang places a store at its `=`.
std::string element_at(const Place& place, Sources& sources) {
  const std::string_view text = sources.line(place);
  if (place.column == 0 || place.column > text.size()) return "";
  // A Fortran statement may start with a label.
  const size_t at =
      std::min(text.find_first_not_of("0123456789 ", place.column - 1), text.size() - 1);
  if (in_name(text[at])) return std::string(reference_from(text, at));
  const size_t end = text.find_last_not_of(' ', at - 1) + 1;
  for (size_t start = 0; start < end; ++start) {
    const std::string_view candidate = reference_from(text, start);
    if (in_name(text[start]) && start + candidate.size() == end) return std::string(candidate);
  }
  return "";
}

// "between x[i] and x[i - 1] in line 5". flang places each access at its statement's start.
std::string accesses_of(const Remark& remark, Sources& sources) {
  const Place& other = remark.other.line == 0 ? remark.place : remark.other;
  const auto name = [&](const Place& place) {
    const std::string element = element_at(place, sources);
    return element.empty() ? "an access" : element;
  };
  const std::string first = name(remark.place);
  const std::string second = fmt::format("{} in line {}", name(other), other.line);
  if (remark.place.line != other.line) {
    return fmt::format("between {} in line {} and {}", first, remark.place.line, second);
  }
  return first == name(other) ? "on " + second : "between " + first + " and " + second;
}

Finding dependence(const Remark& remark, Sources& sources) {
  const std::string accesses = accesses_of(remark, sources);
  if (contains(remark.message, "Backward")) {
    return {{},
            "a loop-carried dependence " + accesses,
            "give the other statements a loop of their own, or interchange the loops"};
  }
  const char* kind = contains(remark.message, "indirect")
                         ? "a possible dependence, through an index,"
                     : contains(remark.message, "Forward") ? "a short forward dependence"
                                                           : "a dependence of unknown distance";
  return {{}, fmt::format("{} {}", kind, accesses)};
}

std::string independence_remedy(Language language) {
  if (language == Language::Fortran) {
    return "if the iterations are independent, put !dir$ ivdep before the loop";
  }
  return "if the iterations are independent, put #pragma clang loop vectorize(assume_safety) "
         "before the loop";
}

Finding call(const Remark& remark, Sources& sources) {
  std::string name = element_at(remark.place, sources);
  if (const size_t at = remark.message.find("call to "); at != std::string::npos) {
    name = remark.message.substr(at + std::string_view("call to ").size());
    if (name.starts_with("llvm.")) name = name.substr(name.find('.') + 1);
  } else if (contains(sources.line(remark.place), "fsqrt")) {  // picolibc's inline definition
    name = "sqrt";
  } else if (remark.place.file.ends_with("math.h")) {
    name.clear();
  }
  name = name.substr(0, name.find_first_of("(.,"));
  if (name.starts_with("sqrt")) {
    return {{}, "sqrt stays scalar, because it may have to set errno", "add -fno-math-errno"};
  }
  return {{}, name.empty() ? "a call has no vector form" : name + " has no vector form"};
}

// Empty for a remark that only repeats another.
Finding obstacle(const Remark& remark, Language language, Sources& sources) {
  const std::string& name = remark.name;
  if (name == "UnsafeDep") {
    Finding finding = dependence(remark, sources);
    if (finding.remedy.empty()) finding.remedy = independence_remedy(language);
    return finding;
  }
  if (name == "ScalableVectorizationDisabled") return {{}, forbidden};
  if (name == "CantReorderFPOps") {
    return {
        {},
        fmt::format("the sum or product in line {} must keep its serial order", remark.place.line),
        reordering_remedy(language)};
  }
  if (name == "CantIdentifyArrayBounds" || name == "CantReorderMemOps") {
    return {{},
            "a possible dependence: LLVM cannot tell whether the arrays overlap",
            independence_remedy(language)};
  }
  if (name == "NonReductionValueUsedOutsideLoop" || name == "UnidentifiedPHI") {
    return {{}, carried_scalar};
  }
  if (contains(name, "Uncountable") || name == "CantComputeNumberOfIterations") {
    return {{}, "the number of iterations is not known when the loop starts"};
  }
  if (name == "CantVectorizeLibcall" && language == Language::Fortran) {
    return {{}, fmt::format("the call in line {} has no vector form", remark.place.line)};
  }
  if (name == "CantVectorizeLibcall" || contains(remark.message, "call to ")) {
    return call(remark, sources);
  }
  if (name == "CantVectorizeInstruction" || name.starts_with("Interleaving")) return {};
  const size_t colon = remark.message.starts_with("loop not") ? remark.message.find(':') + 1 : 0;
  return {{}, std::string(trimmed(remark.message.substr(colon)))};
}

std::string width(const Remark& remark) {
  const std::string& factor = remark.values.at("VectorizationFactor");
  const unsigned count = std::stoul(factor.substr(factor.rfind(' ') + 1));
  std::string text = fmt::format("{} elements", count);
  if (factor.starts_with("vscale")) {  // which is VLEN / 64
    static const Config usual = Config::load("lanes4");
    text =
        fmt::format("VLEN/{} elements ({} on {})", 64 / count, count * usual.vlen / 64, usual.name);
  }
  const std::string& copies = remark.values.at("InterleaveCount");
  return text + " at a time" + (copies == "1" ? "" : ", unrolled " + copies + " times");
}

// What a pass other than the vectorizer did, or empty.
std::string transformation(const Remark& remark) {
  if (remark.name == "Interchanged") return "interchanged with the loop around it";
  if (remark.name == "Distribute") return "distributed into several loops";
  if (remark.name == "FullyUnrolled") return "unrolled completely: no loop is left";
  if (remark.kind != "Passed") return "";
  if (remark.pass == "loop-delete") return "removed: its work is done without a loop";
  if (remark.pass != "loop-idiom") return "";
  for (const char* function : {"memset", "memcpy", "memmove"}) {
    if (contains(remark.message, function)) {
      return fmt::format("done by {}, which uses the vector unit", function);
    }
  }
  return "";
}

}  // namespace

std::vector<Finding> loop_findings(const Evidence& evidence, Sources& sources) {
  std::vector<Finding> findings;
  std::vector<Finding> obstacles;  // They come before the verdict, which has the loop's place.
  std::set<unsigned> explained;
  for (const Remark& remark : evidence.remarks) {
    const auto add = [&](const std::string& text, const std::string& remedy = "") {
      findings.push_back({remark.place, text, remedy, remark.function});
      explained.insert(remark.place.line);
    };
    if (remark.pass != "loop-vectorize" && !remark.pass.empty()) {
      const bool replaced = remark.pass == "loop-delete" && explained.contains(remark.place.line);
      if (const std::string text = transformation(remark); !text.empty() && !replaced) add(text);
    } else if (const size_t at = remark.message.find("not distributed"); at != std::string::npos) {
      if (remark.kind == "Analysis") add(remark.message.substr(at));
    } else if (remark.name == "Vectorized") {
      add("vectorized: " + width(remark));
      obstacles.clear();
    } else if (remark.name == "AllDisabled" || remark.name == "MissedExplicitlyDisabled") {
      add(std::string("not vectorized: ") + forbidden);
      obstacles.clear();
    } else if (remark.kind.starts_with("Analysis")) {
      if (Finding found = obstacle(remark, evidence.language, sources); !found.text.empty()) {
        obstacles.push_back(found);
      }
    } else if (!remark.name.starts_with("Interleaving")) {
      if (obstacles.empty()) {
        obstacles.push_back({{},
                             remark.name == "VectorizationNotBeneficial"
                                 ? "LLVM expects no gain from it"
                                 : "an operation has no vector form"});
      }
      // An earlier pass often keeps an element in a register: the other obstacle tells more.
      const auto is_scalar = [](const Finding& found) { return found.text == carried_scalar; };
      if (!std::ranges::all_of(obstacles, is_scalar)) std::erase_if(obstacles, is_scalar);
      for (const Finding& found : obstacles) add("not vectorized: " + found.text, found.remedy);
      obstacles.clear();
    }
  }
  return findings;
}

}  // namespace weft::cc
