// Standard output, which -o names as "-".
#pragma once

#include <cerrno>
#include <cstdio>
#include <string>
#include <string_view>
#include <system_error>

#include "weft/output_file.h"

namespace weft::cli {

// Throws if any of it has been lost, as to a full disk.
inline void flush_standard_output() {
  if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return;
  throw std::system_error(errno, std::generic_category(), "cannot write the standard output");
}

inline void write_output(const std::string& name, std::string_view contents) {
  if (name != "-") return write_file(name, contents);
  std::fwrite(contents.data(), 1, contents.size(), stdout);
  flush_standard_output();
}

}  // namespace weft::cli
