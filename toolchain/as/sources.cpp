#include "sources.h"

#include <algorithm>
#include <cstring>
#include <stdexcept>

#include "bounds.h"
#include "scanner.h"
#include "weft/read_file.h"

namespace weft::as {
namespace {

constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
constexpr std::string_view no_break_space = "\xc2\xa0";

bool is_break(char c) { return c == '\n' || c == soft_break; }
bool continues_character(char c) { return (c & 0xc0) == 0x80; }

// Changes no offset. Returns where it stopped at a zero byte or at a comment that is never closed;
// else npos.
size_t blank_comments(std::string& text) {
  const auto blank = [&](size_t from, size_t to) {
    for (size_t i = from; i < to; ++i) text[i] = text[i] == '\n' ? soft_break : ' ';
    return to;
  };
  for (size_t i = text.find('\r'); i != std::string::npos; i = text.find('\r', i + 1)) {
    text[i] = text[i + 1] == '\n' ? ' ' : '\n';
  }
  for (size_t i = 0; (i += std::strcspn(&text[i], "\"'#/;\v\x1a\xc2")) < text.size();) {
    const Text rest = Text(text).substr(i);
    size_t length = 1;
    if (rest[0] == '"' || rest[0] == '\'') {
      length = literal_length(rest);
    } else if (rest[0] == '#' || rest.starts_with("//")) {
      length = blank(i, i + std::min(rest.find('\n'), rest.size())) - i;
    } else if (rest.starts_with("/*")) {
      const size_t end = rest.find("*/", 2);
      length = blank(i, end == Text::npos ? text.size() : i + end + 2) - i;
      if (end == Text::npos) return i;
    } else if (rest[0] == '\0') {
      return i;
    } else if (rest[0] == ';') {
      text[i] = separator;
    } else if (rest.starts_with(no_break_space) || rest[0] == '\v' || rest == "\x1a") {
      length = blank(i, i + (rest.starts_with(no_break_space) ? 2 : 1)) - i;
    }
    i += length;
  }
  return std::string::npos;
}

}  // namespace

std::string read_file(const std::filesystem::path& file, Text use) {
  try {
    return weft::read_file(file, max_file_bytes);
  } catch (const std::runtime_error& error) {
    throw Mistake{use, error.what()};
  }
}

Text Sources::add_file(std::string name, std::string contents, Text use) {
  if (contents.starts_with("\xff\xfe") || contents.starts_with("\xfe\xff")) {
    fail(use, "{} is in UTF-16; save it as UTF-8", name);
  }
  if (contents.starts_with(byte_order_mark)) contents.erase(0, byte_order_mark.size());
  Buffer& buffer = buffers_.emplace_back(Buffer{contents, use, {}, std::move(name)});
  buffer.original = std::move(contents);
  if (const size_t stop = blank_comments(buffer.text); stop != std::string::npos) {
    if (buffer.text[stop] == '\0') {
      fail(use, "{} has zero bytes, so it is a binary file or UTF-16, and not assembly in UTF-8",
           buffer.name);
    }
    report({Text(buffer.text).substr(stop, 2), "this comment is never closed"});
  }
  return buffer.text;
}

Text Sources::add_expansion(std::string text, Text body, Text use) {
  return buffers_.emplace_back(Buffer{std::move(text), use, body}).text;
}

Sources::Buffer* Sources::buffer_of(Text place) {
  while (index_.size() < buffers_.size()) {
    Buffer& buffer = buffers_[index_.size()];
    index_[buffer.text.data()] = &buffer;
  }
  const auto after = index_.upper_bound(place.data());
  if (after == index_.begin()) return nullptr;
  Buffer* buffer = std::prev(after)->second;
  return std::less()(buffer->text.data() + buffer->text.size(), place.data()) ? nullptr : buffer;
}

Sources::Location Sources::locate(Text place) {
  unsigned line = 1;
  for (;;) {
    Buffer& buffer = *buffer_of(place);
    const size_t offset = place.data() - buffer.text.data();
    for (; buffer.counted < offset; ++buffer.counted) {
      buffer.lines += is_break(buffer.text[buffer.counted]);
    }
    while (buffer.counted > offset) buffer.lines -= is_break(buffer.text[--buffer.counted]);
    line += buffer.lines;
    if (!buffer.body.data()) return {&buffer, line};
    place = buffer.body;
  }
}

std::string Sources::excerpt(Text place, std::string_view severity, std::string_view message) {
  constexpr size_t context = 100;  // bytes of a long line, on either side
  const Buffer& buffer = *buffer_of(place);
  const Text text = buffer.body.data() ? buffer.text : buffer.original;
  const size_t at = place.data() - buffer.text.data();
  size_t start = at;
  size_t column = 1;
  while (start > 0 && !is_break(buffer.text[start - 1])) {
    column += !continues_character(text[--start]);
  }
  std::string shown;
  std::string marks;
  for (size_t i = std::max(start, at - std::min(at, context));
       i < std::min(text.size(), at + context) && !is_break(buffer.text[i]) && text[i] != '\r';
       ++i) {
    const char c = text[i];
    shown += c == separator ? ';' : c != '\t' && std::iscntrl(static_cast<uint8_t>(c)) ? '?' : c;
    if (continues_character(c)) continue;
    if (i < at) marks += c == '\t' ? '\t' : ' ';
    if (i > at && i < at + place.size()) marks += '~';
  }
  marks.insert(std::min(marks.find('~'), marks.size()), "^");
  const Location location = locate(place);
  const std::string number = fmt::format("{:5}", location.line);
  return fmt::format("{}:{}:{}: {}: {}\n{} | {}\n{:{}} | {}\n", location.file->name, location.line,
                     column, severity, message, number, shown, "", number.size(), marks);
}

std::string Sources::describe(const Mistake& mistake, std::string_view severity) {
  constexpr unsigned levels_shown = 3;
  constexpr size_t longest_message = 400;
  std::string message = mistake.message.substr(0, longest_message);
  std::ranges::replace_if(message, [](uint8_t c) { return std::iscntrl(c); }, '?');
  if (!buffer_of(mistake.place)) return fmt::format("{}: {}\n", severity, message);
  std::string text = excerpt(mistake.place, severity, message);
  if (!mistake.note.empty()) text += fmt::format("note: {}\n", mistake.note);
  unsigned level = 0;
  for (const Buffer* buffer = buffer_of(mistake.place); buffer->use.data();) {
    const Buffer* outer = buffer_of(buffer->use);
    if (++level < levels_shown || !outer->use.data()) {
      text += excerpt(buffer->use, "note", buffer->body.data() ? "expanded here" : "included here");
    }
    buffer = outer;
  }
  return text;
}

void Sources::report(const Mistake& mistake) {
  Text outermost = mistake.place;
  for (const Buffer* buffer = nullptr; (buffer = buffer_of(outermost)) && buffer->use.data();) {
    outermost = buffer->use;
  }
  // A repetition meets its mistakes again and again.
  if (reported_.insert(mistake.place.data()).second || mistake.fatal) {
    errors_.emplace(outermost.data(), describe(mistake, "error"));
  }
  if (!mistake.fatal && ++count_ == max_errors) {
    throw Mistake{mistake.place, fmt::format("stopping after {} errors", max_errors), "", true};
  }
}

std::string Sources::errors() const {
  std::string text;
  for (const auto& [place, error] : errors_) text += error;
  return text;
}

}  // namespace weft::as
