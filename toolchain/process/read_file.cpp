#include "weft/read_file.h"

#include <cerrno>
#include <fstream>
#include <sstream>
#include <system_error>

namespace weft {

std::string read_file(const std::filesystem::path& file) {
  const std::ifstream stream(file, std::ios::binary);
  if (!stream) {
    throw std::system_error(errno, std::generic_category(), "cannot read " + file.string());
  }
  return (std::ostringstream() << stream.rdbuf()).str();
}

}  // namespace weft
