// The arguments of `weft cc`, sorted by what they are and by which compiler takes them.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace weft::cc {

using Words = std::vector<std::string>;

Words& operator+=(Words& left, const Words& right);
Words operator+(Words left, const Words& right);

enum class Language : uint8_t { None, C, Cxx, Assembly, Fortran };

Language language_of(const std::filesystem::path& file);

// Whether a flag bears on how flang reads a source, and not only on the code that it makes.
bool changes_meaning_of_fortran(const std::string& flag);

struct Argument {
  enum class Kind : uint8_t { Input, ForClang, ForFlang, ForBoth };

  Kind kind;
  Words words;                         // a file, or a flag with its value
  Language language = Language::None;  // of an input
  std::string type{};                  // what -x calls an input

  [[nodiscard]] const std::string& file() const { return words.front(); }
};

struct CommandLine {
  explicit CommandLine(const Words& words);

  std::vector<Argument> arguments;  // in order, but for those below
  Words stage;                      // -c, -S, -E and the like: empty for a link
  std::string output;
  std::string module_folder;
  bool explain = false;

  [[nodiscard]] std::vector<Argument> inputs() const;
  [[nodiscard]] bool has(Language language) const;
  [[nodiscard]] bool has_stage(const std::string& flag) const;

  // The flags that flang takes, or clang, without the files.
  [[nodiscard]] Words flags_for(Language language) const;
};

}  // namespace weft::cc
