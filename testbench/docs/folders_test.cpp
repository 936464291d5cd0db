// The folders include one another in the direction that docs/architecture.md gives.
#include <boost/algorithm/string.hpp>
#include <map>
#include <set>
#include <sstream>

#include "testbench/host/support.h"

namespace weft::test {
namespace {

namespace fs = std::filesystem;

const Words layers{"toolchain", "rtl", "sw", "systemc", "fpga", "testbench"};

using Graph = std::map<std::string, std::set<std::string>>;

// Relative to the repository.
std::vector<fs::path> sources() {
  const std::set<fs::path> kinds{".c", ".cc", ".cpp", ".h", ".S"};
  std::vector<fs::path> found;
  for (const std::string& layer : layers) {
    for (const fs::path& file : fs::recursive_directory_iterator(source_folder / layer)) {
      const fs::path name = file.lexically_relative(source_folder);
      if (kinds.contains(name.extension())) found.push_back(name);
    }
  }
  return found;
}

std::string folder_of(const fs::path& file) { return *file.begin() / *std::next(file.begin()); }

// A header is named by its path in the repository, or under a folder called include.
Graph includes() {
  const std::vector<fs::path> files = sources();
  std::map<std::string, std::string> owners;
  for (const fs::path& file : files) {
    const std::string name = file, marker = "/include/";
    owners[name] = folder_of(file);
    if (const size_t at = name.find(marker); at != name.npos) {
      owners[name.substr(at + marker.size())] = folder_of(file);
    }
  }
  Graph graph;
  for (const fs::path& file : files) {
    std::istringstream text(read_file(source_folder / file));
    for (std::string line; std::getline(text, line);) {
      if (!line.starts_with("#include ")) continue;
      Words parts;
      boost::split(parts, line, boost::is_any_of("\"<>"));
      const auto owner = parts.size() > 1 ? owners.find(parts[1]) : owners.end();
      if (owner != owners.end() && owner->second != folder_of(file)) {
        graph[folder_of(file)].insert(owner->second);
      }
    }
  }
  return graph;
}

auto layer_of(const std::string& folder) {
  return std::ranges::find(layers, fs::path(folder).begin()->string()) - layers.begin();
}

}  // namespace

BOOST_AUTO_TEST_CASE(folders_depend_one_way) {
  Graph graph = includes();
  BOOST_TEST(graph["sw/driver"].contains("toolchain/config"));
  for (const auto& [folder, used] : graph) {
    for (const std::string& other : used) {
      BOOST_TEST(layer_of(other) <= layer_of(folder), folder << " includes from " << other);
    }
  }

  // What is left when the folders that need no other are taken away, again and again, is a circle.
  const auto needs_none = [&](const auto& node) {
    return std::ranges::none_of(node.second, [&](auto& other) { return graph.contains(other); });
  };
  while (std::erase_if(graph, needs_none) != 0) {
  }
  for (const auto& [folder, used] : graph) {
    BOOST_ERROR(folder << " leads to a circle, through " << boost::join(used, " or "));
  }
}

}  // namespace weft::test
