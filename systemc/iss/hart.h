// The model's state. The instructions that act on it are in scalar*.cpp, csr.cpp and vector*.cpp.
//
// An instruction traps by throwing Trap, before it has changed anything that it must not.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "systemc/iss/ieee.h"
#include "systemc/iss/integer.h"
#include "weft/isa.h"
#include "weft/iss.h"
#include "weft/vector_layout.h"

namespace weft::iss {

static_assert(std::endian::native == std::endian::little);

// A decoded instruction, valid for as long as memory holds `word` at its pc.
struct Predecoded : isa::Decoded {
  uint32_t word = 0;
  // Of a vector instruction: its layout under the vtype that it last ran with.
  uint64_t layout_vtype = ~0ULL;
  isa::VectorLayout layout;
};

// The state that reset sets.
struct Csrs {
  bool fp_enabled = false, vector_enabled = false;  // mstatus.FS and VS are Dirty, not Off
  bool interrupts_enabled = false, interrupts_were_enabled = false;  // mstatus.MIE and MPIE
  uint64_t mie = 0, mtvec = 0, mscratch = 0, mepc = 0, mcause = 0, mtval = 0;
  uint64_t cycle_offset = 0, instret_offset = 0;  // from Counters::instructions
  unsigned fflags = 0, frm = 0;
  isa::Vtype vtype;
  unsigned vl = 0, vstart = 0, vxrm = 0;
  bool vxsat = false;
};

enum class Access : uint8_t { Load, Store };

struct Hart {
  explicit Hart(const Config& config);

  uint64_t pc = memory_base;
  std::array<uint64_t, 32> x{}, f{};
  Csrs csr;
  bool sleeping = false;
  uint64_t reservation = 0;  // the address of the last lr, or 0
  Counters counters;
  unsigned lanes, vlen;
  uint64_t memory_bytes;
  std::vector<uint8_t> memory;  // padded, so that fetch can always read four bytes
  std::vector<uint8_t> v;
  std::vector<Predecoded> predecoded;  // direct-mapped by pc
  Step* record = nullptr;              // set while single-stepping

  uint64_t run(uint64_t limit);

  void execute_atomic(const isa::Decoded& d);
  void execute_fp(const isa::Decoded& d);
  void execute_csr(const isa::Decoded& d);
  void enter_trap(const Trap& trap);
  uint64_t return_from_trap();
  void set_vector_length(const isa::Decoded& d);
  void execute_vector(Predecoded& d);

  [[nodiscard]] bool in_memory(uint64_t address, uint64_t bytes) const {
    return bytes <= memory_bytes && address - memory_base <= memory_bytes - bytes;
  }

  // Memory ends on a word boundary, so an aligned access is wholly in or wholly out.
  template <class T>
  uint8_t* locate(uint64_t address, Access access) {
    if (address % sizeof(T) != 0 || address - memory_base >= memory_bytes) [[unlikely]] {
      fault(address, address % sizeof(T) != 0, access);
    }
    return &memory[address - memory_base];
  }

  template <class T>
  T load(uint64_t address) {
    return load_bytes<T>(locate<T>(address, Access::Load));
  }

  template <class T>
  void store(uint64_t address, T value, unsigned element = 0) {
    store_bytes(locate<T>(address, Access::Store), value);
    if (record) [[unlikely]]
      record_store({address, sizeof(T), value, element});
  }

  uint8_t* vector_register(unsigned index) { return &v[size_t{index} * (vlen / 8)]; }

  // For a rounding-mode field, where 7 stands for frm.
  [[nodiscard]] fp::Env fp_env(const isa::Decoded& d, unsigned rm) const;

  [[noreturn]] static void illegal(const isa::Decoded& d);
  [[noreturn]] static void fault(uint64_t address, bool misaligned, Access access);

 private:
  Predecoded& fetch(uint64_t address);
  uint64_t execute(Predecoded& d, uint64_t next);
  void record_store(const Step::Store& store) const;
  void record_write(const isa::Decoded& d) const;
  static bool reads_timing_csr(const isa::Decoded& d);
};

}  // namespace weft::iss
