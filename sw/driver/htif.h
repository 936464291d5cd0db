// The host's side of HTIF, by which a bare program talks through the words `tohost` and `fromhost`.
#pragma once

#include <cstdint>
#include <optional>

#include "host_files.h"
#include "system_calls.h"
#include "tile_port.h"
#include "weft/program.h"

namespace weft {

class Htif {
 public:
  Htif(TilePort& tile, MemoryMap& memory, HostFiles& files, SystemCalls& system_calls)
      : tile_(tile), memory_(memory), files_(files), system_calls_(system_calls) {}

  // Carries out the request in `tohost`, if there is one, while the core is stopped. Returns the
  // exit code if the program has ended. Throws Error for a request that it does not know.
  std::optional<uint64_t> serve(const Program& program);

 private:
  std::optional<uint64_t> call(const Program& program, uint64_t block);

  TilePort& tile_;
  MemoryMap& memory_;
  HostFiles& files_;
  SystemCalls& system_calls_;
};

}  // namespace weft
