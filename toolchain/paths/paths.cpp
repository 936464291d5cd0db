#include "weft/paths.h"

#include <cstdlib>
#include <stdexcept>
#include <string>

// As a run path does, the link gives each program the prefix: see CMakeLists.txt.
extern "C" const char weft_linked_prefix[];

namespace weft::paths {
namespace {

namespace fs = std::filesystem;

fs::path from_environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

fs::path checked(const fs::path& folder, const std::string& advice) {
  std::error_code unreadable;
  if (fs::is_directory(folder / "share/weft", unreadable)) return fs::canonical(folder);
  throw std::runtime_error("Weft's files are not in " + folder.lexically_normal().string() + ": " +
                           advice);
}

fs::path find_prefix() {
  const fs::path linked = weft_linked_prefix;
  if (linked.is_relative()) {
    return checked(fs::read_symlink("/proc/self/exe").parent_path() / linked,
                   "move the whole installation, or make a symbolic link to the command");
  }
  const fs::path chosen = from_environment("WEFT_PREFIX");
  return checked(chosen.empty() ? linked : chosen, "set WEFT_PREFIX to where Weft is installed");
}

}  // namespace

fs::path prefix() {
  static const fs::path folder = find_prefix();
  return folder;
}

bool is_installed() { return fs::exists(built("fingerprint")); }

fs::path program(const char* name) { return prefix() / "bin" / name; }
fs::path built(const char* name) { return prefix() / "lib/weft" / name; }
fs::path shared(const char* name) { return prefix() / "share/weft" / name; }

fs::path cache() {
  if (!is_installed()) return prefix();
  if (const fs::path own = from_environment("WEFT_CACHE"); !own.empty()) return fs::absolute(own);
  if (const fs::path all = from_environment("XDG_CACHE_HOME"); all.is_absolute()) {
    return all / "weft";
  }
  if (const fs::path home = from_environment("HOME"); home.is_absolute()) {
    return home / ".cache/weft";
  }
  throw std::runtime_error("there is no HOME to keep a cache in: set WEFT_CACHE to a folder");
}

fs::path qemu() { return is_installed() ? "/usr/bin/qemu-riscv64" : built("qemu-riscv64"); }

}  // namespace weft::paths
