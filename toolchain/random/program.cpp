#include "toolchain/random/program.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

namespace weft::random {
namespace {

void append_words(std::string& text, std::span<const uint64_t> words) {
  constexpr size_t words_in_line = 4;
  while (!words.empty()) {
    size_t count = std::ranges::find_if(words, std::identity()) - words.begin();
    if (count > 0) {
      text += fmt::format("  .zero {}\n", 8 * count);
    } else {
      count = std::min<size_t>(std::ranges::find(words, 0U) - words.begin(), words_in_line);
      text += fmt::format("  .quad {:#x}\n", fmt::join(words.first(count), ", "));
    }
    words = words.subspan(count);
  }
}

}  // namespace

std::string Program::assembly() const {
  std::string text;
  for (const Line& line : lines) {
    const bool is_label = line.text.substr(0, line.text.find('\n')).ends_with(':');
    text += (is_label ? "" : "  ") + line.text + '\n';
  }
  // QEMU 10.0 aborts on a fault-only-first load that crosses a page. So aligned, none does.
  text += "\n  .data\n  .balign 4096\n";
  for (const Table& table : tables) {
    text += table.label + ":\n";
    append_words(text, table.words);
  }
  return text;
}

}  // namespace weft::random
