#include "source.h"

#include <algorithm>
#include <cctype>

#include "weft/read_file.h"

namespace weft::sched {
namespace {

constexpr std::string_view blanks = " \t";
constexpr size_t npos = std::string_view::npos;

bool is_name_char(unsigned char c) {
  return std::isalnum(c) || c == '_' || c == '.' || c == '$' || c >= 0x80;
}

bool is_digit(unsigned char c) { return std::isdigit(c); }

size_t skip_blanks(std::string_view text, size_t at) {
  return std::min(text.find_first_not_of(blanks, at), text.size());
}

size_t end_of_labels(std::string_view text) {
  size_t end = text.starts_with("\xef\xbb\xbf") ? 3 : 0;
  for (;;) {
    size_t at = skip_blanks(text, end);
    while (at < text.size() && is_name_char(text[at])) ++at;
    at = skip_blanks(text, at);
    if (!text.substr(at).starts_with(':')) return end;
    end = at + 1;
  }
}

// Whether the text holds nothing but comments that end on this line.
bool only_comments(std::string_view text) {
  while (text.starts_with("/*")) {
    const size_t end = text.find("*/", 2);
    if (end == npos) return false;
    text.remove_prefix(skip_blanks(text, end + 2));
  }
  return text.empty() || text.starts_with('#') || text.starts_with("//");
}

}  // namespace

Line::Line(std::string_view whole) : text(whole) {
  std::string_view rest = whole.substr(0, whole.find_last_not_of("\r\n") + 1);
  ending = whole.substr(rest.size());
  const auto take = [&](size_t count) {
    const std::string_view part = rest.substr(0, count);
    rest.remove_prefix(part.size());
    return part;
  };
  labels = take(end_of_labels(rest));
  indent = take(skip_blanks(rest, 0));

  size_t end = 0;
  for (; end < rest.size(); ++end) {
    const std::string_view here = rest.substr(end);
    if (here.starts_with('#') || here.starts_with("//") || here.starts_with("/*")) break;
    if (here.starts_with("*/")) plain = false;
    if (here.starts_with(';') && !only_comments(here.substr(skip_blanks(here, 1)))) plain = false;
    if (here.starts_with('\'')) end += here.starts_with("'\\") ? 3 : 2;
  }
  plain = plain && only_comments(rest.substr(std::min(end, rest.size())));
  code = take(rest.substr(0, end).find_last_not_of(" \t;") + 1);
  comment = rest;
}

Source::Source(std::string_view text) {
  for (const std::string_view line : split_lines(text)) lines_.emplace_back(line);
}

std::string Source::lines(unsigned first, unsigned last) const {
  std::string text;
  for (unsigned number = first; number <= last; ++number) text += (*this)[number].text;
  return text;
}

bool branches_by_distance(std::string_view code) {
  if (const size_t end = code.find(';'); end != npos) {
    return branches_by_distance(code.substr(0, end)) ||
           branches_by_distance(Line(code.substr(end + 1)).code);
  }
  const std::string_view name = code.substr(code.starts_with("c.") ? 2 : 0, 1);
  if (name.find_first_of("bjBJ") == npos) return false;
  const size_t comma = code.rfind(',');
  std::string_view target =
      code.substr(skip_blanks(code, comma == npos ? code.find_first_of(blanks) : comma + 1));
  target = target.substr(0, std::min(target.find('@'), target.find_last_not_of(blanks) + 1));
  return target == "." || target.starts_with("0x") || !std::ranges::all_of(target, is_name_char) ||
         std::ranges::all_of(target, is_digit);
}

}  // namespace weft::sched
