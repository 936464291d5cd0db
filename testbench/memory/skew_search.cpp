// Searches for the XOR hash that maps words to banks, and prints it as weft_memory_pkg's table.
//
// A port asks for one word a lane and waits for all of them, so a beat costs as many cycles as its
// busiest bank has requests. The search is a seeded annealing that wants, in this order: no
// conflict at stride 1 from any start, the best worst stride, and the best mean.
#include <fmt/core.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <random>
#include <vector>

namespace {

constexpr unsigned kWordBits = 24;
constexpr unsigned kElements = 1024;
constexpr int kSteps = 30000;

// Bit i of a word's bank is the parity of its address under mask i.
using Masks = std::vector<uint32_t>;

class Hash {
 public:
  explicit Hash(const Masks& masks) {
    for (unsigned bit = 0; bit < kWordBits; bit++) {
      uint8_t column = 0;
      for (unsigned i = 0; i < masks.size(); i++) column |= ((masks[i] >> bit) & 1U) << i;
      auto& table = tables_[bit / 8];
      const unsigned half = 1U << (bit % 8);
      for (unsigned i = 0; i < half; i++) table[half + i] = table[i] ^ column;
    }
  }

  [[nodiscard]] unsigned beat_cycles(unsigned lanes, uint32_t word, uint32_t stride) const {
    std::array<uint8_t, 32> requests{};
    uint8_t most = 0;
    for (unsigned lane = 0; lane < lanes; lane++, word += stride) {
      most = std::max(most, ++requests[bank(word)]);
    }
    return most;
  }

 private:
  [[nodiscard]] unsigned bank(uint32_t word) const {
    return tables_[0][word & 255] ^ tables_[1][(word >> 8) & 255] ^ tables_[2][(word >> 16) & 255];
  }

  std::array<std::array<uint8_t, 256>, kWordBits / 8> tables_{};
};

struct Rates {
  unsigned unit_conflicts = 0;
  double worst = 1e9;  // elements a cycle
  double mean = 0;

  [[nodiscard]] double merit(unsigned lanes) const {
    return ((worst + (0.5 * mean)) / lanes) - (0.05 * unit_conflicts);
  }
};

Rates measure(const Masks& masks, unsigned lanes) {
  const Hash hash(masks);
  Rates rates;
  // The hash is linear, so one carry of each length stands for all addresses.
  for (unsigned bit = masks.size(); bit < kWordBits; bit++) {
    for (unsigned back = 1; back < lanes; back++) {
      rates.unit_conflicts += hash.beat_cycles(lanes, (1U << bit) - back, 1) - 1;
    }
  }
  unsigned strides = 0;
  for (uint32_t stride = 1; stride <= 1024; stride += stride < 64 ? 1 : stride, strides++) {
    double slowest = lanes;
    for (const uint32_t base : {0x0U, 0x12345U}) {
      unsigned cycles = 0;
      for (unsigned i = 0; i < kElements; i += lanes) {
        cycles += hash.beat_cycles(lanes, base + (i * stride), stride);
      }
      slowest = std::min(slowest, double{kElements} / cycles);
    }
    rates.worst = std::min(rates.worst, slowest);
    rates.mean += slowest;
  }
  rates.mean /= strides;
  return rates;
}

Masks search(unsigned lanes) {
  const unsigned bank_bits = std::countr_zero(4 * lanes);
  std::mt19937 random(lanes);
  Masks masks;
  for (unsigned i = 0; i < bank_bits; i++) {
    masks.push_back((1U << i) | ((random() << bank_bits) & ((1U << kWordBits) - 1)));
  }
  Masks best = masks;
  double merit = measure(masks, lanes).merit(lanes);
  double best_merit = merit;
  for (int step = 0; step < kSteps; step++) {
    Masks next = masks;
    const unsigned bit = bank_bits + (random() % (kWordBits - bank_bits));
    const unsigned span = 1 + (2 * (random() % 2));  // two neighbours change one carry alone
    for (uint32_t& mask : next) mask ^= ((random() % 2 * span) << bit) & ((1U << kWordBits) - 1);
    const double next_merit = measure(next, lanes).merit(lanes);
    const double temperature = 0.02 * (kSteps - step) / kSteps;
    const double chance = static_cast<double>(random()) / std::mt19937::max();
    if (chance >= std::exp((next_merit - merit) / temperature)) continue;
    masks = next;
    merit = next_merit;
    if (merit > best_merit) best = masks;
    best_merit = std::max(best_merit, merit);
  }
  return best;
}

}  // namespace

int main() {
  for (const unsigned lanes : {2U, 4U, 8U}) {
    const Masks masks = search(lanes);
    const Rates rates = measure(masks, lanes);
    fmt::print("{} lanes: 24'h{:06x}: worst {:.2f}, mean {:.2f}, {} conflicts at stride 1\n", lanes,
               fmt::join(masks.rbegin(), masks.rend(), ", 24'h"), rates.worst, rates.mean,
               rates.unit_conflicts);
  }
}
