// A sweep's CSV file, which gets each row as it is known, so that an interruption loses none.
#pragma once

#include <string>

#include "sw/formats/table.h"
#include "weft/process.h"

namespace weft::sweep {

class Journal {
 public:
  // Makes the file if there is none. Throws if it cannot be written, or another sweep has it.
  explicit Journal(std::string file);

  // Whole or not at all.
  void replace(const formats::Table& table);
  void append(const formats::Row& row) const;

 private:
  void lock();

  std::string file_;
  FileDescriptor locked_;
};

}  // namespace weft::sweep
