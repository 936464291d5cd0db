// The instructions in a compiler's assembly, each with its place in the source and its loop.
#pragma once

#include <compare>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "command_line.h"

namespace weft::cc {

struct Place {
  std::string file;   // as normal_path gives it
  unsigned line = 0;  // from 1, or 0 if unknown
  unsigned column = 0;

  auto operator<=>(const Place&) const = default;
};

// One spelling for each file: relative if it is under the working directory.
std::string normal_path(const std::filesystem::path& file);

std::string_view trimmed(std::string_view text);

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

// Source files, each read once.
class Sources {
 public:
  const Words& lines(const std::string& file);
  std::string_view line(const Place& place);  // empty if there is no such line

 private:
  std::map<std::string, Words> files_;
};

struct Instruction {
  std::string mnemonic;
  Words operands;
  Place place;       // known with line tables
  std::string loop;  // the label of the closest loop around it, known with -fverbose-asm
  bool in_innermost_loop = false;
};

struct Listing {
  std::vector<Instruction> instructions;
  std::map<std::string, std::string> paths;  // of the source files, by their names without a folder
};

Listing read_listing(const std::filesystem::path& assembly);

}  // namespace weft::cc
