// An AXI4 manager for tests. Its five channels move independently and stall at random, and it
// checks that the subordinate keeps the protocol.
#pragma once

#include <cstdint>
#include <random>
#include <vector>

#include "systemc/rtl/tile_pins.h"

namespace weft::test {

struct Beat {
  uint64_t data = 0;
  uint8_t strobe = 0;
  axi::Resp resp = axi::Resp::Okay;  // of a read
};

struct Transaction {
  axi::Address address;
  std::vector<Beat> beats;
  axi::Resp resp = axi::Resp::Okay;  // of a write
  uint64_t finished = 0;             // the cycle of its last handshake
};

// Where a beat starts, and the byte lanes that it may use, by the formulas of the specification.
uint32_t beat_address(const axi::Address& burst, unsigned beat);
uint8_t beat_lanes(const axi::Address& burst, unsigned beat);

class AxiManager {
 public:
  AxiManager(TilePins& pins, uint32_t seed) : pins_(pins), random_(seed) {}

  // Performs both lists at once, each in order, and fills in the results. With `stalls`, each
  // channel waits in a share of cycles that is drawn anew for this call. Returns the cycles taken.
  uint64_t perform(std::vector<Transaction>& writes, std::vector<Transaction>& reads, bool stalls);

  // One beat, alone.
  Beat read(uint32_t address, uint8_t size = 3);
  axi::Resp write(uint32_t address, uint64_t data, uint8_t strobe = 0xff);

 private:
  TilePins& pins_;
  std::mt19937 random_;
};

}  // namespace weft::test
