#include "weft/read_file.h"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <fstream>
#include <iostream>
#include <system_error>

namespace weft {

std::string read_file(const std::filesystem::path& file, uint64_t most_bytes) {
  std::string contents;
  const auto make_room = [&](uint64_t bytes) {
    if (bytes <= most_bytes) return contents.reserve(bytes);
    throw std::runtime_error(file.string() + " is larger than the limit of " +
                             std::to_string(most_bytes >> 20) + " MiB");
  };
  std::error_code unknown;
  if (const uint64_t size = std::filesystem::file_size(file, unknown); !unknown) make_room(size);
  // The standard input may be a socket, which cannot be opened by its name.
  const bool is_input = file == "/dev/stdin";
  std::ifstream opened;
  if (!is_input) opened.open(file, std::ios::binary);
  std::istream& stream = is_input ? std::cin : opened;
  for (std::string block(1 << 16, 0); stream;) {
    stream.read(block.data(), std::ssize(block));
    make_room(contents.size() + stream.gcount());
    contents.append(block, 0, stream.gcount());
  }
  if (!stream.eof() || (is_input && std::ferror(stdin) != 0)) {
    throw std::system_error(errno, std::generic_category(), "cannot read " + file.string());
  }
  return contents;
}

std::vector<std::string_view> split_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    const size_t end =
        std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }) - text.begin();
    lines.push_back(text.substr(0, end + (text.substr(end).starts_with("\r\n") ? 2 : 1)));
    text.remove_prefix(lines.back().size());
  }
  return lines;
}

}  // namespace weft
