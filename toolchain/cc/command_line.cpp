#include "command_line.h"

#include <algorithm>
#include <cctype>
#include <initializer_list>
#include <stdexcept>
#include <string_view>

namespace weft::cc {
namespace {

using Patterns = std::initializer_list<std::string_view>;  // A final * stands for any ending.
using Kind = Argument::Kind;

// clang-format off
const Patterns with_separate_value{
    "-o", "-x", "-I", "-D", "-U", "-L", "-l", "-T", "-J", "-B", "-e", "-u", "-z", "-module-dir",
    "-include", "-imacros", "-isystem", "-iquote", "-idirafter", "-isysroot", "--sysroot", "-MF",
    "-MT", "-MQ", "-MJ", "-mllvm", "-mmlir", "-target", "--param", "-Xclang", "-Xflang",
    "-Xlinker", "-Xassembler", "-Xpreprocessor", "-fintrinsic-modules-path"};

const Patterns stages{"-c", "-S", "-E", "-M", "-MM", "-fsyntax-only", "-emit-llvm", "-###"};

const Patterns for_both{
    "-O*", "-I*", "-D*", "-U*", "-R*", "-g", "-g0", "-g1", "-g2", "-g3", "-gdwarf*",
    "-gline-tables-only", "-w", "-Werror", "-pedantic", "-v", "-P", "-march=*", "-mcpu=*",
    "-mtune=*", "-mabi=*", "-mcmodel=*", "-mllvm*", "-mrvv-vector-bits=*", "-ffast-math",
    "-fno-fast-math", "-ffp-contract=*", "-fassociative-math", "-freciprocal-math",
    "-fno-signed-zeros", "-fapprox-func", "-fno-honor-*", "-fcomplex-arithmetic=*", "-fvectorize",
    "-fno-vectorize", "-fslp-vectorize", "-fno-slp-vectorize", "-funroll-loops",
    "-fno-unroll-loops", "-floop-interchange", "-fno-loop-interchange", "-fwrapv",
    "-fverbose-asm", "-fomit-frame-pointer", "-fno-omit-frame-pointer", "-fopenmp*"};

const Patterns for_flang{
    "-cpp", "-nocpp", "-std=f*", "-Xflang", "-mmlir", "-ffixed-form", "-ffree-form",
    "-ffixed-line-length*", "-ffree-line-length*", "-fdefault-double-*", "-fdefault-integer-*",
    "-fdefault-real-*", "-fimplicit-none*", "-fbackslash", "-fd-lines-as-*", "-funderscoring",
    "-fno-underscoring", "-fstack-arrays", "-fno-stack-arrays", "-fno-automatic",
    "-fno-realloc-lhs", "-frepack-arrays*", "-fversion-loops-for-stride", "-ffast-real-mod",
    "-fexperimental-loop-fusion", "-flogical-abbreviations", "-fxor-operator", "-funsigned",
    "-falternative-parameter-statement", "-fintrinsic-modules-path"};

// flang does not know these, and loses nothing without them.
const Patterns needless_for_flang{
    "-fno-math-errno", "-fno-trapping-math", "-ffreestanding", "-ffunction-sections",
    "-fdata-sections", "-fuse-ld=*", "-flto*"};
// clang-format on

bool matches(std::string_view word, Patterns patterns) {
  return std::ranges::any_of(patterns, [&](std::string_view pattern) {
    return pattern.ends_with('*') ? word.starts_with(pattern.substr(0, pattern.size() - 1))
                                  : word == pattern;
  });
}

Language language_of_type(std::string_view type) {
  if (type.starts_with("f95")) return Language::Fortran;
  if (type.starts_with("assembler")) return Language::Assembly;
  if (type.starts_with("c++")) return Language::Cxx;
  return type == "c" ? Language::C : Language::None;
}

}  // namespace

Words& operator+=(Words& left, const Words& right) {
  left.insert(left.end(), right.begin(), right.end());
  return left;
}

Words operator+(Words left, const Words& right) { return std::move(left += right); }

Language language_of(const std::filesystem::path& file) {
  std::string extension = file.extension();
  if (extension == ".c") return Language::C;
  std::ranges::transform(extension, extension.begin(),
                         [](unsigned char letter) { return std::tolower(letter); });
  if (matches(extension, {".c", ".cc", ".cpp", ".cxx", ".c++"})) return Language::Cxx;
  if (extension == ".s") return Language::Assembly;
  const Patterns fortran{".f",   ".for", ".ftn", ".f77", ".fpp",
                         ".f90", ".f95", ".f03", ".f08", ".f18"};
  return matches(extension, fortran) ? Language::Fortran : Language::None;
}

bool changes_meaning_of_fortran(const std::string& flag) {
  return matches(flag, {"-I*", "-D*", "-U*", "-cpp", "-nocpp", "-ffixed-*", "-ffree-form",
                        "-fdefault-*", "-fbackslash", "-fd-lines-as-*", "-funsigned",
                        "-flogical-abbreviations", "-fxor-operator", "-falternative-parameter-*"});
}

CommandLine::CommandLine(const Words& words) {
  std::string type;
  for (size_t i = 0; i < words.size(); ++i) {
    const std::string& word = words[i];
    Words whole{word};
    if (matches(word, with_separate_value)) {
      if (++i == words.size()) throw std::runtime_error(word + " needs a value");
      whole.push_back(words[i]);
    }
    const auto value = [&] { return whole.size() > 1 ? whole[1] : word.substr(2); };

    if (word == "--explain") {
      explain = true;
    } else if (matches(word, stages)) {
      stage.push_back(word);
    } else if (word.starts_with("-o")) {
      output = value();
    } else if (word.starts_with("-x")) {
      type = value() == "none" ? "" : value();
    } else if (matches(word, {"-J*", "-module-dir"})) {
      module_folder = value();
    } else if (word == "-" || !matches(word, {"-*", "@*"})) {
      arguments.push_back(
          {Kind::Input, whole, type.empty() ? language_of(word) : language_of_type(type), type});
    } else if (matches(word, for_both)) {
      arguments.push_back({Kind::ForBoth, whole});
    } else {
      arguments.push_back({matches(word, for_flang) ? Kind::ForFlang : Kind::ForClang, whole});
    }
  }

  // With no C to compile, an unknown -f flag was meant for flang, which must not miss it.
  if (!has(Language::Fortran) || has(Language::C) || has(Language::Cxx)) return;
  for (Argument& argument : arguments) {
    const std::string& flag = argument.words.front();
    if (argument.kind == Kind::ForClang && matches(flag, {"-f*", "-std=*"}) &&
        !matches(flag, needless_for_flang)) {
      argument.kind = Kind::ForFlang;
    }
  }
}

std::vector<Argument> CommandLine::inputs() const {
  std::vector<Argument> files = arguments;
  std::erase_if(files, [](const Argument& argument) { return argument.kind != Kind::Input; });
  return files;
}

bool CommandLine::has(Language language) const {
  return std::ranges::count(arguments, language, &Argument::language) != 0;
}

bool CommandLine::has_stage(const std::string& flag) const {
  return std::ranges::count(stage, flag) != 0;
}

Words CommandLine::flags_for(Language language) const {
  const Kind own = language == Language::Fortran ? Kind::ForFlang : Kind::ForClang;
  Words flags;
  for (const Argument& argument : arguments) {
    if (argument.kind == own || argument.kind == Kind::ForBoth) flags += argument.words;
  }
  return flags;
}

}  // namespace weft::cc
