#include "weft/output_file.h"

#include <unistd.h>

#include <cerrno>
#include <fstream>
#include <system_error>

namespace weft {

namespace fs = std::filesystem;

OutputFile::OutputFile(const std::string& name) : name_(name) {
  const fs::file_status status = fs::status(name);
  errno = EISDIR;
  if (fs::is_directory(status) || (fs::exists(status) && access(name.c_str(), W_OK) != 0)) fail();
  if (fs::is_other(status)) return;
  target_ = fs::weakly_canonical(fs::absolute(name));
  if (access((target_.parent_path() / ".").c_str(), W_OK) != 0) fail();
}

OutputFile::~OutputFile() {
  if (!staged_.empty()) unlink(staged_.c_str());
}

void OutputFile::stage(std::string_view data, std::string_view more) {
  if (!target_.empty()) {
    static int count = 0;
    staged_ = target_.parent_path() /
              (".weft-" + std::to_string(getpid()) + "-" + std::to_string(count++));
  }
  std::ofstream file(target_.empty() ? fs::path(name_) : staged_, std::ios::binary);
  if (file && fs::exists(target_)) fs::permissions(staged_, fs::status(target_).permissions());
  file << data << more;
  file.close();
  if (!file) fail();
}

fs::path OutputFile::stage_empty() {
  if (target_.empty()) return name_;
  stage("");
  return staged_;
}

void OutputFile::commit() {
  if (!staged_.empty() && std::rename(staged_.c_str(), target_.c_str()) != 0) fail();
  staged_.clear();
}

void OutputFile::fail() const {
  throw std::system_error(errno, std::generic_category(), "cannot write " + name_);
}

void write_file(const std::string& name, std::string_view contents) {
  OutputFile file(name);
  file.stage(contents);
  file.commit();
}

}  // namespace weft
