// Results as JSON.
#include <nlohmann/json.hpp>

#include "sw/fuzz/results.h"
#include "toolchain/random/combination.h"

namespace weft::fuzz {

using random::Combination;

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Run, seconds, kind, message, replay, reproduction)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(MachineResults, runs, counts)

std::string to_json(const Results& results) {
  Counts combinations;
  for (const Combination& combination : Combination::all()) {
    const auto found = results.combinations.find(combination.index());
    combinations[combination.name()] = found == results.combinations.end() ? 0 : found->second;
  }
  const nlohmann::json json{
      {"compared", results.compared},       {"interrupted", results.interrupted},
      {"cpu_seconds", results.cpu_seconds}, {"machines", results.machines},
      {"combinations", combinations},       {"hazards", results.hazards}};
  return json.dump(1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

Results from_json(const std::string& text) try {
  const auto json = nlohmann::json::parse(text);
  Results results;
  json.at("compared").get_to(results.compared);
  json.at("interrupted").get_to(results.interrupted);
  json.at("cpu_seconds").get_to(results.cpu_seconds);
  json.at("machines").get_to(results.machines);
  json.at("hazards").get_to(results.hazards);
  for (const Combination& combination : Combination::all()) {
    const uint64_t count = json.at("combinations").at(combination.name());
    if (count > 0) results.combinations[combination.index()] = count;
  }
  return results;
} catch (const nlohmann::json::exception& error) {
  throw std::runtime_error(std::string("it is not from `weft fuzz --json`: ") + error.what());
}

}  // namespace weft::fuzz
