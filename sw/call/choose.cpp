#include "choose.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "sw/jobs/function_name.h"
#include "weft/errors.h"

namespace weft::call {
namespace {

using Functions = std::vector<Function>;

// Fortran takes any case.
bool answers_to(const Function& function, std::string name) {
  if (function.is_fortran) {
    std::ranges::transform(name, name.begin(),
                           [](unsigned char letter) { return std::tolower(letter); });
  }
  return jobs::answers_to(function.symbol, name);
}

std::string names_of(const Functions& functions) {
  std::string names;
  for (const Function& function : functions) {
    names += (names.empty() ? "" : ", ") + source_name(function.symbol);
  }
  return names;
}

Functions those(Functions functions, const auto& keep) {
  std::erase_if(functions, [&](const Function& function) { return !keep(function); });
  return functions;
}

}  // namespace

Function choose_function(const std::string& file, const Functions& functions,
                         const std::string& name) {
  const Functions own = those(functions, [](const Function& f) { return !f.is_library; });
  const auto named = [&](const Function& function) { return answers_to(function, name); };
  Functions found = name.empty() ? own : those(own, named);
  if (found.empty() && !name.empty()) found = those(functions, named);
  if (found.size() == 1) return found.front();

  if (!found.empty()) {
    throw Error(fmt::format("{} has several functions; choose one with --function: {}", file,
                            names_of(found)));
  }
  if (own.empty()) {
    throw Error(
        fmt::format("{} has no global function {}; a kernel must not be static, and in "
                    "assembly it needs .globl",
                    file, name.empty() ? "to call" : "'" + name + "'"));
  }
  throw Error(fmt::format("{} has no global function '{}', only {}", file, name, names_of(own)));
}

}  // namespace weft::call
