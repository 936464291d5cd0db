#include "call.h"

#include <fmt/core.h>

#include <iomanip>
#include <list>
#include <sstream>

#include "sw/call/choose.h"
#include "sw/call/number.h"
#include "sw/call/transfer.h"
#include "sw/jobs/compile.h"
#include "sw/jobs/files.h"
#include "sw/jobs/interrupts.h"
#include "weft/compiler.h"
#include "weft/output_file.h"
#include "weft/process.h"

namespace weft::cli {
namespace {

namespace fs = std::filesystem;
using namespace call;
using Passing = Parameter::Passing;

struct Kernel {
  Program program;
  Function function;
};

Kernel read_kernel(const CallOptions& options) {
  const std::string& file = options.run.file;
  const jobs::Interrupts until_the_folder_has_gone;
  const TemporaryFolder folder;
  fs::path elf = file;
  std::map<std::string, Signature> fortran;
  if (is_source_file(file)) {
    elf = folder.path() / "kernel.elf";
    std::vector<std::string> flags = jobs::debug_flags(file);
    std::istringstream words(options.flags);
    for (std::string word; words >> std::quoted(word);) flags.push_back(word);
    build_executable(file, elf, flags);
    flags.push_back(file);
    fortran = read_fortran_signatures(flags);
  } else if (!options.flags.empty()) {
    throw Error(fmt::format("--cflags needs a source file, and {} is none", file));
  }
  Program program(elf, file);
  Function function = choose_function(file, read_functions(elf), options.function);
  if (fortran.contains(function.symbol)) {
    function.signature = fortran[function.symbol];
    function.is_fortran = true;
  }
  return {std::move(program), std::move(function)};
}

std::optional<NumberType> result_type(const Function& function, const std::string& asked) {
  const std::string name = source_name(function.symbol);
  std::optional<NumberType> type;
  if (!asked.empty()) type = parse_type(asked);
  if (function.signature) {
    const std::optional<Parameter>& result = function.signature->result;
    if (result && result->passing == Passing::Other) {
      throw Error(fmt::format("the result of {} is {}; give it out through an argument", name,
                              result->what));
    }
    const std::optional<NumberType> declared = !result ? std::nullopt
                                               : result->passing == Passing::Value
                                                   ? result->type
                                                   : NumberType{'u', 8};
    if (type && type != declared) {
      throw Error(fmt::format("{} returns {}, not {}", name,
                              declared ? type_name(*declared) : "nothing", asked));
    }
    type = declared;
  }
  if (type && (type->kind == 'c' || type->bytes > sizeof(uint64_t) || type == NumberType{'f', 2})) {
    throw Error(fmt::format("a result of type {} cannot be read; give it out through an argument",
                            type_name(*type)));
  }
  return type;
}

// Writes the output files, and returns a line for each, and for each number that has changed.
std::string collect(std::vector<Binding>& bindings, const Transfer& transfer) {
  std::string report;
  for (size_t i = 0; i < bindings.size(); ++i) {
    auto& [request, parameter, array, file_order] = bindings[i];
    if (parameter.passing == Passing::Value || parameter.read_only) continue;
    const std::string before = std::exchange(array.data, transfer.download(i));
    if (request.is_number() && array.data != before) {
      report += fmt::format(
          "{}: {}\n", parameter.name.empty() ? fmt::format("argument {}", i + 1) : parameter.name,
          decode(array.data, array.type));
    }
  }
  std::list<OutputFile> files;
  for (auto& [request, parameter, array, file_order] : bindings) {
    if (request.output.empty()) continue;
    reorder(array, file_order);
    files.emplace_back(request.output).stage(npy_header(array), array.data);
    report +=
        fmt::format("{}: {} {}\n", request.output, shape_text(array.shape), type_name(array.type));
  }
  for (OutputFile& staged : files) staged.commit();
  return report;
}

}  // namespace

int call_function(const CallOptions& options) {
  // All that can be checked is, before the RTL is built or run.
  std::vector<Request> requests;
  std::vector<std::string> arrays, outputs;
  for (const auto& [option, value] : options.arguments) {
    const Request& request = requests.emplace_back(option, value);
    arrays.insert(arrays.end(), {request.input, request.output});
    outputs.push_back(request.output);
  }
  const DeviceOptions settings = prepare_run(options.run, arrays);
  jobs::check_outputs(outputs, {options.run.file});  // but an input it may replace
  auto [program, function] = read_kernel(options);
  const std::optional<NumberType> returned = result_type(function, options.returns);
  const bool by_columns = options.order.empty() ? function.is_fortran : options.order == "F";
  std::vector<Binding> bindings = call::bind(
      function, requests, by_columns ? Order::Fortran : Order::C, room_for_arrays(settings.config));
  uint64_t bytes = 0;
  for (const Binding& binding : bindings) bytes += binding.array.data.size();
  require_room("the arrays together", bytes, room_for_arrays(settings.config));

  Device device = Device::open(options.run.target, settings);
  device.load(std::move(program));
  const Transfer transfer(device, bindings);
  const Result result = finish_run(device, options.run, [&, name = function.symbol] {
    return device.launch_with(name, transfer.arguments());
  });
  fmt::print("{}", collect(bindings, transfer));
  if (returned) {
    const uint64_t bits = returned->kind == 'f' ? result.fa0 : result.a0;
    fmt::print("result: {}\n",
               decode({reinterpret_cast<const char*>(&bits), sizeof bits}, *returned));
  }
  fmt::print("cycles: {}\n", result.counters.at("cycles"));
  return 0;
}

}  // namespace weft::cli
