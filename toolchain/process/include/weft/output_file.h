// A file that is replaced whole or not at all.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace weft {

class OutputFile {
 public:
  // Throws std::system_error if the file could not be written. Nothing is written yet.
  explicit OutputFile(const std::string& name);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  // Writes the contents beside the file, or straight to a device or a pipe.
  void stage(std::string_view data, std::string_view more = {});

  // Or makes that file empty, and returns its path for the caller to write to.
  std::filesystem::path stage_empty();

  // Puts them in its place.
  void commit();

 private:
  [[noreturn]] void fail() const;

  std::string name_;
  std::filesystem::path target_;  // with symbolic links followed; empty for a device or a pipe
  std::filesystem::path staged_;
};

// All three steps at once.
void write_file(const std::string& name, std::string_view contents);

}  // namespace weft
