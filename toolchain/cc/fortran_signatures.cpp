// Reads flang's dump of its symbol tables. DWARF would not tell a VALUE or an INTENT.
//
//   Module scope: blas size=0 alignment=1
//     dot, PUBLIC (Function): Subprogram result:REAL(8) dot (INTEGER(4) n,REAL(8) x)
//     Subprogram scope: dot size=64 alignment=8
//       dot size=8 offset=0: ObjectEntity funcResult type: REAL(8)
//       n, VALUE size=4 offset=8: ObjectEntity dummy type: INTEGER(4)
//       x, INTENT(IN) size=48 offset=16: ObjectEntity dummy type: REAL(8) shape: 1_8:n
#include <algorithm>
#include <cstdlib>

#include "listing.h"
#include "tools.h"
#include "weft/functions.h"
#include "weft/process.h"

namespace weft {
namespace {

using cc::contains;
using cc::Words;
using Passing = Parameter::Passing;
using Table = std::map<std::string, std::string>;  // each symbol's line, after its name

constexpr size_t npos = std::string::npos;

// What follows `mark`, up to one of `ends`.
std::string after(std::string_view text, std::string_view mark, std::string_view ends) {
  const size_t at = text.find(mark);
  if (at == npos) return "";
  text.remove_prefix(at + mark.size());
  return std::string(text.substr(0, text.find_first_of(ends)));
}

// Splits at the commas outside parentheses, and stops at an unmatched one.
Words split_list(std::string_view text) {
  Words items;
  int depth = 0;
  for (const char letter : text) {
    depth += (letter == '(' ? 1 : 0) - (letter == ')' ? 1 : 0);
    if (depth < 0) break;
    if (items.empty()) items.emplace_back();
    if (letter == ',' && depth == 0) {
      items.emplace_back();
    } else {
      items.back() += letter;
    }
  }
  return items;
}

std::optional<NumberType> number_type(const std::string& type) {
  const size_t kind = std::strtoul(after(type, "(", ")").c_str(), nullptr, 10);
  if (type.starts_with("LOGICAL")) return NumberType{'b', kind};
  if (type.starts_with("INTEGER")) return NumberType{'i', kind};
  if (type.starts_with("UNSIGNED")) return NumberType{'u', kind};
  if (type.starts_with("REAL")) return NumberType{'f', kind};
  if (type.starts_with("COMPLEX")) return NumberType{'c', 2 * kind};
  return {};
}

Parameter describe(const std::string& name, const std::string& entry) {
  const std::string attributes = entry.substr(0, entry.find(':'));
  const std::string type = after(entry, " type: ", " ");
  Parameter parameter{name, Passing::Other, number_type(type)};
  parameter.read_only = contains(attributes, "INTENT(IN)");
  const Words shape = split_list(after(entry, " shape: ", " "));
  if (!contains(entry, "ObjectEntity")) {
    parameter.what = "a procedure";
  } else if (!parameter.type) {
    parameter.what = type.starts_with("CHARACTER") ? "a string" : "of a derived type";
  } else if (contains(attributes, "ALLOCATABLE") || contains(attributes, "POINTER")) {
    parameter.what = "allocatable or a pointer";
  } else if (contains(entry, " shape: ..")) {
    parameter.what = "of assumed rank";
  } else if (shape.empty()) {
    const bool by_value = contains(attributes, "VALUE") && !contains(attributes, "OPTIONAL");
    parameter.passing = by_value ? Passing::Value : Passing::Reference;
  } else {
    parameter.passing = shape.front().ends_with(':') ? Passing::Descriptor : Passing::Pointer;
    for (const std::string& bounds : shape) {
      parameter.dimensions.push_back({bounds.substr(0, bounds.find(':')), after(bounds, ":", "")});
    }
  }
  return parameter;
}

// `heading` is the procedure's own entry.
Signature signature_of(const std::string& heading, Table& scope) {
  Signature signature;
  for (const std::string& dummy :
       split_list(after(heading.substr(heading.find("Subprogram")), " (", ""))) {
    const std::string name = dummy.substr(dummy.rfind(' ') + 1);
    signature.parameters.push_back(describe(name, scope[name]));
  }
  for (const auto& [name, entry] : scope) {
    if (!contains(entry, " funcResult")) continue;
    Parameter& result = signature.result.emplace(describe(name, entry));
    if (result.passing == Passing::Reference) {
      result.passing = Passing::Value;
    } else if (result.passing != Passing::Other) {
      result = {name, Passing::Other, {}, {}, false, "an array"};
    }
  }
  return signature;
}

struct Scope {
  size_t indent;
  std::string kind;
  std::string name;
  Table symbols{};
};

// Takes the innermost scope off the stack, and keeps its signature if it is a procedure.
void close_scope(std::vector<Scope>& stack, std::map<std::string, Signature>& signatures) {
  Scope scope = std::move(stack.back());
  stack.pop_back();
  if (scope.kind != "Subprogram" || stack.empty()) return;
  Scope& parent = stack.back();
  const std::string& heading = parent.symbols[scope.name];
  if (parent.kind == "Subprogram" || !contains(heading, "Subprogram") ||
      contains(heading, "isInterface")) {
    return;
  }
  const Signature signature = signature_of(heading, scope.symbols);
  if (contains(heading, "bindName:")) {
    signatures[after(heading, "bindName:", " ")] = signature;
  } else if (parent.kind == "Module") {
    signatures["_QM" + parent.name + "P" + scope.name] = signature;
  } else {
    signatures[scope.name + "_"] = signatures[scope.name] = signature;  // for -fno-underscoring
  }
}

void read_dump(const Words& lines, std::map<std::string, Signature>& signatures) {
  std::vector<Scope> stack;
  for (const std::string& line : lines) {
    const size_t indent = line.find_first_not_of(' ');
    if (indent == npos) continue;
    while (!stack.empty() && indent <= stack.back().indent) close_scope(stack, signatures);
    const size_t end = std::min(line.find_first_of(" ,:", indent), line.size());
    const std::string word = line.substr(indent, end - indent);
    if (line.compare(end, 7, " scope:") == 0) {
      stack.push_back({indent, word, after(line, " scope: ", " ")});
    } else if (!stack.empty()) {
      stack.back().symbols[word] = line.substr(end);
    }
  }
  while (!stack.empty()) close_scope(stack, signatures);
}

}  // namespace

std::map<std::string, Signature> read_fortran_signatures(const Words& arguments) {
  const cc::CommandLine line(arguments);
  std::map<std::string, Signature> signatures;
  const TemporaryFolder scratch;
  for (const cc::Argument& source : line.inputs()) {
    if (source.language != cc::Language::Fortran) continue;
    // The driver cannot be asked for the dump, so the front end is run by itself.
    Words command = cc::flang_command(line, source, scratch.path());
    Words front_end{command.front(), "-fc1", "-fdebug-dump-symbols", "-w"};
    for (size_t i = 1; i + 1 < command.size(); ++i) {
      const std::string& flag = command[i];
      if (flag == "-I" || flag == "-D" || flag == "-U" || flag == "-module-dir" || flag == "-x") {
        front_end.insert(front_end.end(), {flag, command[++i]});
      } else if (cc::changes_meaning_of_fortran(flag)) {
        front_end.push_back(flag);
      }
    }
    front_end.push_back(source.file());
    const auto dump = scratch.path() / "symbols";
    if (cc::run(front_end, dump) == 0) read_dump(cc::read_lines(dump), signatures);
  }
  return signatures;
}

}  // namespace weft
