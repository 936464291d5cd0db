#include "weft/compiler.h"

#include <algorithm>
#include <set>

#include "device_tools.h"
#include "weft/process.h"

namespace weft {

int run_compiler(const std::vector<std::string>& arguments) {
  Process::Command command{device_tools::clang};
  const auto append = [&](const std::vector<std::string>& words) {
    command.insert(command.end(), words.begin(), words.end());
  };
  // Which of our flags apply depends on the user's: -c links nothing, and a .s file has no macros.
  const auto offer = [&](const std::vector<std::string>& words) {
    append({"--start-no-unused-arguments"});
    append(words);
    append({"--end-no-unused-arguments"});
  };
  const std::string runtime = device_tools::runtime_folder;

  offer({device_tools::flags.begin(), device_tools::flags.end()});
  offer({"-fno-exceptions", "-fno-rtti", "-fno-threadsafe-statics"});  // There is no C++ library.
  append(arguments);
  offer({"-nostdlib", "-static", "-fuse-ld=lld", "-L" + runtime,
         std::string("-L") + device_tools::libc_folder,
         std::string("-Wl,--wrap=fdopen,--wrap=fclose,--wrap=fflush,-lweft,-lc,-lm,") +
             device_tools::libgcc});
  const bool own_script = std::ranges::any_of(arguments, [](const std::string& argument) {
    return argument.starts_with("-T") || argument.starts_with("-Wl,-T");
  });
  if (!own_script) offer({"-T", runtime + "/weft.ld"});
  return Process(command).wait();
}

bool is_source_file(const std::filesystem::path& file) {
  return std::set<std::string>{".c", ".C", ".cc", ".cpp", ".cxx", ".s", ".S"}.contains(
      file.extension());
}

}  // namespace weft
