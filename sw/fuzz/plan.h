// Which programs a campaign consists of.
#pragma once

#include <string>
#include <vector>

#include "sw/fuzz/options.h"
#include "toolchain/random/generator.h"
#include "weft/shard.h"

namespace weft::fuzz {

struct Machine {
  std::string name;                    // "lanes2", or "lanes2,vlen=512"
  std::vector<std::string> arguments;  // that select it: --config and --set
  Config config;
};

// One program on one machine.
struct Job {
  const Machine* machine;
  uint64_t seed;
};

struct Plan {
  // Throws std::runtime_error or std::invalid_argument, naming the option that is wrong.
  explicit Plan(const Options& given);

  [[nodiscard]] bool with_qemu() const { return options.compare == "qemu"; }
  [[nodiscard]] bool in_shard(const Job& job) const;
  [[nodiscard]] random::Program program(const Job& job) const;
  [[nodiscard]] std::vector<std::string> replay_command(const Job& job) const;

  Options options;
  std::vector<Machine> machines;
  random::Repertoire repertoire;
  Shard shard;
};

}  // namespace weft::fuzz
