// The lines of a source file, cut just finely enough to move them about.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace weft::sched {

struct Line {
  explicit Line(std::string_view whole);

  std::string_view text;     // with its ending
  std::string_view labels;   // from the start of the line to the last label's colon
  std::string_view indent;   // from there to the statement
  std::string_view code;     // up to a comment
  std::string_view comment;  // the rest
  std::string_view ending;
  bool plain = true;  // one statement at most, and no comment within it or across lines
};

class Source {
 public:
  explicit Source(std::string_view text);

  [[nodiscard]] unsigned size() const { return lines_.size(); }
  const Line& operator[](unsigned number) const { return lines_.at(number - 1); }

  // Lines `first` to `last`, as they stand.
  [[nodiscard]] std::string lines(unsigned first, unsigned last) const;

 private:
  std::vector<Line> lines_;
};

// Whether a branch among these statements has some other target than a plain label.
bool branches_by_distance(std::string_view code);

}  // namespace weft::sched
