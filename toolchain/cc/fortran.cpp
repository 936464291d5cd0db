#include "fortran.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <set>

#include "listing.h"
#include "tools.h"
#include "weft/config.h"
#include "weft/output_file.h"
#include "weft/read_file.h"

namespace weft::cc {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view runtime_prefix = "_FortranA";
constexpr std::string_view io_prefix = "_FortranAio";

struct Feature {
  std::string_view part;  // of a symbol: the first that occurs counts
  std::string_view name;
};

constexpr auto statements = std::to_array<Feature>({{"Output", "PRINT or WRITE"},
                                                    {"Input", "READ"},
                                                    {"Open", "OPEN"},
                                                    {"Close", "CLOSE"},
                                                    {"Inquire", "INQUIRE"},
                                                    {"Rewind", "REWIND"},
                                                    {"Backspace", "BACKSPACE"},
                                                    {"Endfile", "ENDFILE"},
                                                    {"Flush", "FLUSH"},
                                                    {"Wait", "WAIT"}});

constexpr std::string_view saved_operands = "this FORALL, WHERE or vector subscript";

constexpr auto features = std::to_array<Feature>({
    {"__kmpc", "OpenMP"},
    {"_QMprif", "a coarray"},
    {"_QM", "this procedure of an intrinsic module"},
    {"Pause", "PAUSE"},
    {"Stack", saved_operands},
    {"Descriptor", saved_operands},
    {"ValueAt", saved_operands},
    {"PushValue", saved_operands},
    {"Character", "this operation on strings"},
    {"Pointer", "this operation on a pointer"},
    {"Polymorphic", "a polymorphic variable"},
    {"ClassIs", "SELECT TYPE"},
    {"Derived", "this use of a derived type"},
    {"AInitialize", "a derived type with allocatable components"},
    {"ADestroy", "a derived type with allocatable components or a finalizer"},
    {"Allocatable", "this form of ALLOCATE"},
    {"except", "halting on an IEEE exception"},
    {"SystemClock", "SYSTEM_CLOCK"},
});

std::string_view look_up(std::string_view symbol, const auto& table) {
  for (const Feature& feature : table) {
    if (symbol.find(feature.part) != std::string_view::npos) return feature.name;
  }
  return {};
}

// _FortranACppDotProductComplex8 serves DOT_PRODUCT.
std::string intrinsic_name(std::string_view symbol) {
  symbol.remove_prefix(runtime_prefix.size());
  if (symbol.starts_with("Cpp")) symbol.remove_prefix(3);
  for (const char* ending : {"Real", "Integer", "Complex", "Logical", "Dim", "Vector"}) {
    symbol = symbol.substr(0, symbol.find(ending, 1));
  }
  std::string name;
  for (const unsigned char letter : symbol.substr(0, symbol.find_first_of("1468_"))) {
    if (std::isupper(letter) != 0 && !name.empty()) name += '_';
    name += static_cast<char>(std::toupper(letter));
  }
  return name;
}

// Empty for the calls that follow the one that begins an I/O statement.
std::string describe(const std::string& symbol) {
  if (symbol.starts_with(io_prefix)) {
    if (!symbol.starts_with(std::string(io_prefix) + "Begin")) return "";
    return fmt::format("{} needs flang's I/O runtime, which Weft does not have",
                       look_up(symbol, statements));
  }
  const std::string_view feature = look_up(symbol, features);
  return fmt::format(
      "{} needs a part of flang's runtime that Weft does not have",
      feature.empty() ? "this use of " + intrinsic_name(symbol) : std::string(feature));
}

struct Need {
  std::string symbol;
  Place place;
};

std::vector<Need> unmet_needs(const fs::path& assembly) {
  constexpr auto prefixes = std::to_array<std::string_view>(
      {runtime_prefix, "__kmpc", "_QMprif", "_QMieee_arithmeticP", "_QMiso_c_bindingP"});
  const std::set<std::string> provided = runtime_symbols();
  std::vector<Need> needs;
  for (const Instruction& call : read_listing(assembly).instructions) {
    if (call.mnemonic != "call" && call.mnemonic != "tail") continue;
    const std::string symbol = call.operands.back().substr(0, call.operands.back().find('@'));
    const auto begins = [&](std::string_view prefix) { return symbol.starts_with(prefix); };
    if (std::ranges::any_of(prefixes, begins) && !provided.contains(symbol)) {
      needs.push_back({symbol, call.place});
    }
  }
  return needs;
}

bool is_io(const Need& need) { return need.symbol.starts_with(io_prefix); }

void refuse(const std::string& source, const std::vector<Need>& needs) {
  std::set<std::pair<Place, std::string>> errors;
  for (const auto& [symbol, place] : needs) {
    errors.emplace(Place{place.line == 0 ? source : place.file, place.line}, describe(symbol));
  }
  Sources sources;
  for (const auto& [place, message] : errors) {
    if (message.empty()) continue;
    if (place.line == 0) {
      fmt::print(stderr, "{}: error: {}\n", place.file, message);
    } else {
      fmt::print(stderr, "{0}:{1}: error: {2}\n{1:5} | {3}\n", place.file, place.line, message,
                 sources.line(place));
    }
  }
  if (std::ranges::any_of(needs, is_io)) {
    fmt::print(stderr,
               "note: pass values in and out as arguments, with 'weft call' or from a C main\n");
  }
  if (!std::ranges::all_of(needs, is_io)) {
    fmt::print(stderr, "note: docs/compiling.md lists what Fortran has here\n");
  }
}

// flang's own modules are made for the host. On x86 this one has 80-bit reals: hundreds of errors.
int run_flang(Words command, const std::string& source, const fs::path& assembly) {
  if (isatty(STDERR_FILENO) != 0) command.emplace_back("-fcolor-diagnostics");
  const fs::path log = assembly.string() + ".log";
  const int status = run(command, log);
  std::string messages = read_file(log);
  if (status != 0 && messages.find("ieee_arithmetic.mod:") != std::string::npos) {
    messages = source +
               ": error: the module IEEE_ARITHMETIC is not available: flang's copy is for the "
               "host's types\nnote: x /= x tests for a NaN, and abs(x) <= huge(x) for a finite x\n";
  }
  fmt::print(stderr, "{}", messages);
  return status;
}

// Empty if flang can read the file. It takes lines that end in CR for one, and so for a comment.
std::string_view fault_in_text(const std::string& source) {
  const std::string text = fs::is_regular_file(source) ? read_file(source) : "";
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) {
    return "it is in UTF-16: save it as UTF-8";
  }
  const std::vector<std::string_view> lines = split_lines(text);
  if (lines.size() < 2 || !lines.front().ends_with('\r')) return {};
  return "its lines end in CR alone: save it with LF or CR LF";
}

// flang has no option for the probes that keep a frame from stepping over the driver's guard. So
// its optimized IR gets the attributes that clang gives to C, and clang generates the code.
int generate_code(const CommandLine& line, const fs::path& ir, const fs::path& assembly) {
  const std::string text = read_file(ir);
  std::string probed;
  for (std::string_view rest : split_lines(text)) {
    if (rest.starts_with("attributes #")) {
      probed += fmt::format(R"({} "probe-stack"="inline-asm" "stack-probe-size"="{}" )",
                            rest.substr(0, rest.rfind('}')), guard_bytes);
      rest.remove_prefix(rest.rfind('}'));
    }
    probed += rest;
  }
  write_file(ir, probed);
  Words command = clang_command(line);
  for (const Argument& argument : line.arguments) {
    if (argument.kind == Argument::Kind::ForBoth) command += argument.words;
  }
  return run(command + Words{"-w", "-Xclang", "-disable-llvm-passes", "-S", ir, "-o", assembly});
}

bool unoptimized(const Words& command) {
  return *std::find_if(command.rbegin(), command.rend(),
                       [](const std::string& flag) { return flag.starts_with("-O"); }) == "-O0";
}

}  // namespace

int translate_fortran(const CommandLine& line, const Argument& source,
                      const fs::path& module_folder, const fs::path& assembly) {
  if (const std::string_view fault = fault_in_text(source.file()); !fault.empty()) {
    fmt::print(stderr, "{}: error: {}\n", source.file(), fault);
    return 1;
  }
  const fs::path ir = fs::path(assembly).replace_extension(".ll");
  Words command = flang_command(line, source, module_folder) + Words{"-S", "-emit-llvm", "-o", ir};
  const auto translate = [&] {
    return run_flang(command, source.file(), assembly) == 0 &&
           generate_code(line, ir, assembly) == 0;
  };
  if (!translate()) return 1;
  if (unmet_needs(assembly).empty()) return 0;

  command += {"-w", "-Qunused-arguments"};  // The warnings have been shown.
  if (unoptimized(command)) {
    command += {"-O1"};
    if (translate() && unmet_needs(assembly).empty()) {
      fmt::print(stderr, "{}: note: compiled with -O1, which puts its intrinsics in line\n",
                 source.file());
      return 0;
    }
  }
  command += {"-gline-tables-only"};
  if (translate()) refuse(source.file(), unmet_needs(assembly));
  return 1;
}

}  // namespace weft::cc
