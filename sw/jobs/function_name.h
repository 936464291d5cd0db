// The names by which a user may ask for a function.
#pragma once

#include <string>

#include "weft/functions.h"

namespace weft::jobs {

// A name may leave out its module or namespace, and a C++ function's parameters.
inline bool answers_to(const std::string& symbol, const std::string& name) {
  const std::string whole = source_name(symbol);
  const std::string bare = whole.substr(0, whole.find('('));
  return name == symbol || name == whole || name == bare || bare.ends_with("::" + name) ||
         bare.ends_with(" " + name);
}

}  // namespace weft::jobs
