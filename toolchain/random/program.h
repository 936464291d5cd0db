// A random program, in the pieces that shrinking may take away.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace weft::random {

struct Program {
  struct Line {
    std::string text;    // one statement, or a few that make sense only together
    unsigned item = 0;   // the random instruction that it is or sets up; 0 in the frame around them
    bool fixed = false;  // without it, a failure would mean nothing
  };

  struct Table {
    std::string label;
    std::vector<uint64_t> words;
  };

  // A field of a portable program's output.
  struct Record {
    unsigned item;
    uint32_t insn;
    uint64_t vtype;
    std::string field;
  };

  // Each instruction's first field. If the instruction did not run, all of it is zero.
  struct Status {
    static constexpr const char* field = "its status (fflags, vxsat, traps, 1, vl)";
    uint8_t fflags, vxsat;
    uint8_t traps;  // since the last status
    uint8_t ran;
    uint32_t vl;
  };

  std::vector<Line> lines;  // a `main` that exits with 0
  std::vector<Table> tables;
  std::map<size_t, Record> records;  // by offset in the output

  [[nodiscard]] std::string assembly() const;
};

}  // namespace weft::random
