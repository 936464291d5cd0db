// Answers a program's `ecall` as Linux would.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "call_frame.h"
#include "host_files.h"
#include "memory_map.h"
#include "outside_heap.h"
#include "tile_port.h"

namespace weft {

class SystemCalls {
 public:
  SystemCalls(TilePort& tile, MemoryMap& memory, HostFiles& files, OutsideHeap& outside)
      : tile_(tile), memory_(memory), files_(files), outside_(outside) {}

  // The result for a0. The caller handles exit.
  int64_t answer(const Mailbox& call);

  // Runs before a read that a signal interrupted is tried again.
  std::function<void()> on_signal;

 private:
  int64_t read(int fd, uint64_t address, uint64_t length);
  int64_t write(int fd, uint64_t address, uint64_t length);
  int64_t on_path(const Mailbox& call);
  int64_t read_clock(uint64_t address);
  std::optional<std::string> read_string(uint64_t address);

  TilePort& tile_;
  MemoryMap& memory_;
  HostFiles& files_;
  OutsideHeap& outside_;
};

}  // namespace weft
