// The model's state. The instructions that act on it are in scalar*.cpp, csr.cpp and vector*.cpp.
//
// An instruction traps by throwing Trap, before it has changed anything that it must not.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "systemc/iss/damage.h"
#include "systemc/iss/ieee.h"
#include "systemc/iss/integer.h"
#include "weft/isa.h"
#include "weft/iss.h"
#include "weft/vector_layout.h"
#include "weft/zeroed.h"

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
  uint64_t cycle_offset = 0, time_offset = 0;  // from Hart::cycles()
  uint64_t instret_offset = 0;                 // from Counters::instructions
  uint64_t mtimecmp = ~0ULL;
  bool msip = false;
  unsigned fflags = 0, frm = 0;
  isa::Vtype vtype;
  unsigned vl = 0, vstart = 0, vxrm = 0;
  bool vxsat = false;
};

enum class Access : uint8_t { Load, Store };

struct ScalarAccess {
  uint64_t address;
  unsigned bytes;
  bool is_fp;
};

// Thrown by an instruction that has to wait for its node.
struct FarWait {};

// What the program has stored to the watched word since the last wake.
struct Watch {
  bool first_written = false, last_written = false;  // of its bytes
  uint64_t pause_at = ~0ULL;                         // in Hart::cycles()
};

constexpr uint64_t bit(Interrupt interrupt) { return 1ULL << static_cast<unsigned>(interrupt); }

struct Hart {
  explicit Hart(const Config& config);

  uint64_t pc = memory_base;
  std::array<uint64_t, 32> x{}, f{};
  Csrs csr;
  bool sleeping = false;
  bool eventful = false;     // the last instruction may have made it stop, sleep or be interrupted
  bool read_timing = false;  // it read something that Step::RegisterWrite::is_timing describes
  uint64_t watched_word = 0;
  Watch watch;
  uint64_t reservation = 0;  // the address of the last lr, or 0
  std::optional<FarAccess> far_access;
  std::optional<FarAnswer> far_answer;
  Damage damage;
  Counters counters;
  uint64_t clock_offset = 0;  // from a clock that takes a cycle for each instruction
  unsigned lanes, vlen;
  bool has_node, has_ecc;
  uint64_t memory_bytes;
  Zeroed<uint8_t> memory;  // padded, so that fetch can always read four bytes
  std::vector<uint8_t> v;
  std::vector<Predecoded> predecoded;  // direct-mapped by pc
  Step* record = nullptr;              // set while single-stepping

  uint64_t run(uint64_t limit);
  uint64_t run_quietly(uint64_t limit);  // until `eventful`, with no regard for interrupts

  [[nodiscard]] uint64_t cycles() const {
    return counters.instructions + counters.timer_wait_cycles + clock_offset;
  }
  [[nodiscard]] uint64_t time() const { return cycles() + csr.time_offset; }
  [[nodiscard]] uint64_t mip() const;
  [[nodiscard]] bool paused() const {
    return cycles() >= watch.pause_at || damage.double_error != 0;
  }
  [[nodiscard]] bool timer_is_set() const;
  [[nodiscard]] bool stopped() const;

  void execute_atomic(const isa::Decoded& d);
  void execute_fp(const isa::Decoded& d);
  void execute_csr(const isa::Decoded& d);
  void enter_trap(uint64_t cause, uint64_t value);
  void enter_interrupt(Interrupt interrupt);
  uint64_t return_from_trap();
  void set_vector_length(const isa::Decoded& d);
  void execute_vector(Predecoded& d);

  [[nodiscard]] bool in_memory(uint64_t address, uint64_t bytes) const {
    return bytes <= memory_bytes && address - memory_base <= memory_bytes - bytes;
  }

  // Memory ends on a word boundary, so an aligned access is wholly in or wholly out.
  template <class T>
  [[nodiscard]] bool is_regular(uint64_t address) const {
    return address % sizeof(T) == 0 && address - memory_base < memory_bytes;
  }

  // These three are for vector elements and atomics, which must be aligned and in memory.
  template <class T>
  uint8_t* locate(uint64_t address, Access access) {
    if (!is_regular<T>(address)) [[unlikely]] {
      fault(address, address % sizeof(T) != 0, access);
    }
    return &memory[address - memory_base];
  }

  template <class T>
  T load(uint64_t address) {
    if (record) [[unlikely]]
      record_load(address);
    return load_bytes<T>(locate<T>(address, Access::Load));
  }

  template <class T>
  void store(uint64_t address, T value, unsigned element = 0) {
    store_bytes(locate<T>(address, Access::Store), value);
    if (record) [[unlikely]]
      record_store({address, sizeof(T), value, element});
  }

  template <class T>
  T load_scalar(uint64_t address, bool is_fp = false) {
    if (is_regular<T>(address)) [[likely]]
      return load<T>(address);
    return load_irregular({address, sizeof(T), is_fp});
  }

  template <class T>
  void store_scalar(uint64_t address, T value, bool is_fp = false) {
    if (!is_regular<T>(address)) [[unlikely]]
      return store_irregular({address, sizeof(T), is_fp}, value);
    store(address, value);
    if (address / 8 == watched_word) [[unlikely]]
      note_watched_store(address, sizeof(T));
  }

  [[nodiscard]] bool is_far(uint64_t address, unsigned bytes) const {
    return has_node && address >> 63 != 0 && address % bytes == 0;
  }
  uint64_t access_far(const FarAccess& access);

  uint8_t* vector_register(unsigned index) { return &v[size_t{index} * (vlen / 8)]; }

  // For a rounding-mode field, where 7 stands for frm.
  [[nodiscard]] fp::Env fp_env(const isa::Decoded& d, unsigned rm) const;

  [[noreturn]] static void illegal(const isa::Decoded& d);
  [[noreturn]] static void fault(uint64_t address, bool misaligned, Access access);

 private:
  Predecoded& fetch(uint64_t address);
  uint64_t execute(Predecoded& d, uint64_t next);
  void record_load(uint64_t address) const;
  void record_store(const Step::Store& store) const;
  void record_write(const isa::Decoded& d);
  uint64_t load_irregular(const ScalarAccess& access);
  void store_irregular(const ScalarAccess& access, uint64_t value);
  void note_watched_store(uint64_t address, unsigned bytes);
};

}  // namespace weft::iss
