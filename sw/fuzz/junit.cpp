// Results as JUnit XML: a suite for each machine, and a case for each seed.
#include <fmt/core.h>

#include "sw/formats/element.h"
#include "sw/fuzz/results.h"

namespace weft::fuzz {
namespace {

using formats::Element;

void add_suite(Element suites, const std::string& name, const MachineResults& machine) {
  size_t failures = 0;
  double seconds = 0;
  for (const auto& [seed, run] : machine.runs) {
    failures += run.failed();
    seconds += run.seconds;
  }
  Element suite = suites.add("testsuite", {{"name", name},
                                           {"tests", std::to_string(machine.runs.size())},
                                           {"failures", std::to_string(failures)},
                                           {"time", fmt::format("{:.3f}", seconds)}});
  Element properties = suite.add("properties");
  for (const auto& [column, count] : machine.counts) {
    properties.add("property", {{"name", column}, {"value", std::to_string(count)}});
  }
  for (const auto& [seed, run] : machine.runs) {
    Element test = suite.add("testcase", {{"classname", name},
                                          {"name", fmt::format("seed {}", seed)},
                                          {"time", fmt::format("{:.3f}", run.seconds)}});
    if (run.failed()) test.add("failure", {{"message", run.kind}}).text(describe_failure(run));
  }
}

}  // namespace

std::string to_junit(const Results& results) {
  const formats::Document document;
  const Element suites = document.root().add(
      "testsuites", {{"name", results.interrupted ? "weft fuzz (interrupted)" : "weft fuzz"},
                     {"tests", std::to_string(results.programs())},
                     {"failures", std::to_string(results.failures())}});
  for (const auto& [name, machine] : results.machines) {
    add_suite(suites, fmt::format("fuzz.{}.{}", results.compared, name), machine);
  }
  return document.xml("  ");
}

}  // namespace weft::fuzz
