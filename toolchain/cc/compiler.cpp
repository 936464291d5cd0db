#include "weft/compiler.h"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "command_line.h"
#include "explain.h"
#include "fortran.h"
#include "tools.h"
#include "weft/assembler.h"
#include "weft/output_file.h"
#include "weft/process.h"
#include "weft/read_file.h"

namespace weft {
namespace cc {
namespace {

namespace fs = std::filesystem;
using Kind = Argument::Kind;

void check_output(const CommandLine& line) {
  if (line.output.empty()) return;
  const std::vector<Argument> inputs = line.inputs();
  for (const Argument& input : inputs) {
    std::error_code missing;
    if (fs::equivalent(input.file(), line.output, missing)) {
      throw std::runtime_error("the output would overwrite the input " + input.file());
    }
  }
  const Language language = language_of(line.output);
  const bool makes_it =
      line.has_stage("-E") || (language == Language::Assembly && line.has_stage("-S"));
  if (language != Language::None && !makes_it && fs::exists(line.output)) {
    throw std::runtime_error("the output would overwrite the source " + line.output);
  }
  if (inputs.size() > 1 && line.has(Language::Fortran) && !line.stage.empty()) {
    throw std::runtime_error("with " + line.stage.front() +
                             " each source has an output of its own, so -o takes one source only");
  }
}

Words output_flag(const CommandLine& line) {
  return line.output.empty() ? Words{} : Words{"-o", line.output};
}

int run_clang(const CommandLine& line, const Words& start) {
  Words command = start + line.stage + output_flag(line);
  bool own_script = false;
  std::string type;
  for (const Argument& argument : line.arguments) {
    if (argument.kind == Kind::ForFlang) continue;
    const std::string& word = argument.words.front();
    own_script |= word.starts_with("-T") || word.starts_with("-Wl,-T");
    if (argument.kind == Kind::Input && argument.type != type) {
      type = argument.type;
      command += Words{"-x", type.empty() ? "none" : type};
    }
    command += argument.words;
  }
  Words link{"-nostdlib", "-static", "-fuse-ld=lld"};
  for (const std::string& word : runtime_libraries()) link += Words{"-Xlinker", word};
  return run(command + offered(own_script ? link : link + linker_script()));
}

void deliver_assembly(const fs::path& assembly, const std::string& output) {
  const std::string text = read_file(assembly);
  if (output == "-") {
    fmt::print("{}", text);
  } else {
    write_file(output.empty() ? assembly.filename().string() : output, text);
  }
}

// flang looks in the working directory first, where an older module would hide the new one.
void renew_modules(const fs::path& folder) {
  for (const fs::path& module : fs::directory_iterator(folder)) {
    if (module.extension() == ".mod" && fs::exists(module.filename()) &&
        read_file(module) != read_file(module.filename())) {
      fs::copy_file(module, module.filename(), fs::copy_options::overwrite_existing);
    }
  }
}

// Puts assembly in the place of each Fortran source, or takes the source out if that ends its way.
int replace_fortran(CommandLine& line, const fs::path& modules, const fs::path& scratch) {
  const bool through_assembly = std::ranges::all_of(
      line.stage, [](const std::string& flag) { return flag == "-c" || flag == "-S"; });
  std::vector<Argument> rest;
  for (const Argument& argument : line.arguments) {
    if (argument.language != Language::Fortran) {
      rest.push_back(argument);
      continue;
    }
    const fs::path folder = scratch / std::to_string(rest.size());
    const fs::path assembly = folder / fs::path(argument.file()).filename().replace_extension(".s");
    fs::create_directory(folder);
    const int status =
        through_assembly
            ? translate_fortran(line, argument, modules, assembly)
            : run(flang_command(line, argument, modules) + line.stage + output_flag(line));
    if (status != 0) return status;
    renew_modules(scratch);
    if (!through_assembly) continue;
    if (line.has_stage("-S")) {
      deliver_assembly(assembly, line.output);
    } else {
      rest.push_back({Kind::Input, {assembly}, Language::Assembly});
    }
  }
  line.arguments = rest;
  return 0;
}

int compile(CommandLine line, const fs::path& modules, const fs::path& scratch) {
  if (!line.has(Language::Fortran)) return run_clang(line, clang_command(line));
  if (const int status = replace_fortran(line, modules, scratch); status != 0) return status;
  if (line.inputs().empty()) return 0;
  // clang cannot tell which flags flang has used.
  return run_clang(line, clang_command(line) + Words{"-Qunused-arguments"});
}

// With Weft's own assembler, and with lld only if the source needs a library.
int build_from_assembly(const fs::path& source, const fs::path& output) {
  Object object;
  try {
    object = assemble_file(source, {.line_table = true});
  } catch (const AssemblyError& error) {
    fmt::print(stderr, "{}\n", trimmed(error.what()));
    return 1;
  }
  fmt::print(stderr, "{}", object.warnings);
  if (object.self_contained()) {
    write_file(output, object.executable());
    return 0;
  }
  const TemporaryFolder scratch;
  const fs::path file = scratch.path() / source.filename().replace_extension(".o");
  write_file(file, object.elf());
  return run(Words{llvm_program("ld.lld"), "-static", file, "-o", output} + runtime_libraries() +
             linker_script());
}

}  // namespace
}  // namespace cc

int run_compiler(const std::vector<std::string>& arguments) {
  const cc::CommandLine line(arguments);
  cc::check_output(line);
  const TemporaryFolder scratch;
  // Modules are kept only where a later command will need them.
  std::filesystem::path modules = line.module_folder;
  if (modules.empty()) modules = line.stage.empty() ? scratch.path() : ".";

  if (!line.explain || !line.stage.empty() || !line.output.empty()) {
    const int status = cc::compile(line, modules, scratch.path());
    if (status != 0 || !line.explain) return status;
    return cc::explain(line, modules, {"-w"});
  }
  return cc::explain(line, modules, {});
}

bool is_source_file(const std::filesystem::path& file) {
  return cc::language_of(file) != cc::Language::None;
}

void build_executable(const std::filesystem::path& source, const std::filesystem::path& output,
                      const std::vector<std::string>& arguments) {
  using cc::operator+;
  const std::string name = source.string().starts_with('-') ? "." / source : source;
  const int status = source.extension() == ".s" && arguments.empty()
                         ? cc::build_from_assembly(source, output)
                         : run_compiler(arguments + cc::Words{name, "-o", output});
  if (status != 0) throw std::runtime_error(source.string() + " did not compile");
}

}  // namespace weft
