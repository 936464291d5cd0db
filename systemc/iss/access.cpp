// The scalar accesses that are not plain ones of memory: misaligned, to the CLINT, far, or watched.
#include <utility>

#include "systemc/iss/hart.h"
#include "toolchain/config/clint.h"

namespace weft::iss {
namespace {

constexpr uint64_t msip = CLINT_MSIP, mtimecmp = CLINT_MTIMECMP, mtime = CLINT_MTIME;

// How long a store to part of the watched word waits for one to the rest.
constexpr uint64_t watch_patience = 64;

bool is_clint(const ScalarAccess& access) {
  const uint64_t word = access.address & ~7ULL;
  return !access.is_fp && access.bytes >= 4 && access.address % access.bytes == 0 &&
         (word == msip || word == mtimecmp || word == mtime);
}

uint64_t clint_word(const Hart& hart, uint64_t word) {
  return word == msip ? hart.csr.msip : word == mtime ? hart.time() : hart.csr.mtimecmp;
}

// mtval names the first byte that is outside.
void require_memory(const Hart& hart, const ScalarAccess& access, Access kind) {
  if (hart.in_memory(access.address, access.bytes)) return;
  const bool overruns = hart.in_memory(access.address, 1);
  Hart::fault(overruns ? memory_base + hart.memory_bytes : access.address, false, kind);
}

}  // namespace

uint64_t Hart::access_far(const FarAccess& access) {
  if (!far_answer) {
    far_access = access;
    throw FarWait{};
  }
  const FarAnswer answer = *std::exchange(far_answer, std::nullopt);
  eventful = true;  // an interrupt may have been waiting for it
  if (answer.status == FarAnswer::Status::Done) return answer.value;
  fault(access.address, false, access.stores() ? Access::Store : Access::Load);
}

uint64_t Hart::load_irregular(const ScalarAccess& access) {
  if (is_far(access.address, access.bytes)) {
    return access_far({FarAccess::Kind::Load, access.address, access.bytes});
  }
  if (is_clint(access)) {
    const uint64_t word = access.address & ~7ULL;
    read_timing = word != mtimecmp;
    return clint_word(*this, word) >> 8 * (access.address % 8);
  }
  require_memory(*this, access, Access::Load);
  uint64_t value = 0;
  for (unsigned i = access.bytes; i-- > 0;) value = value << 8 | load<uint8_t>(access.address + i);
  return value;
}

void Hart::store_irregular(const ScalarAccess& access, uint64_t value) {
  if (is_far(access.address, access.bytes)) {
    access_far({FarAccess::Kind::Store, access.address, access.bytes, value});
    return;
  }
  if (is_clint(access)) {
    const uint64_t word = access.address & ~7ULL;
    const unsigned shift = 8 * (access.address % 8);
    const uint64_t mask = (access.bytes == 8 ? ~0ULL : 0xffff'ffffULL) << shift;
    const uint64_t merged = (clint_word(*this, word) & ~mask) | (value << shift & mask);
    if (word == msip) csr.msip = merged & 1;
    if (word == mtimecmp) csr.mtimecmp = merged;
    if (word == mtime) csr.time_offset = merged - cycles();
    eventful = true;
    return;
  }
  require_memory(*this, access, Access::Store);
  for (unsigned i = 0; i < access.bytes; ++i) {
    store_scalar<uint8_t>(access.address + i, value >> 8 * i);
  }
}

void Hart::note_watched_store(uint64_t address, unsigned bytes) {
  watch.first_written |= address % 8 == 0;
  watch.last_written |= address % 8 + bytes == 8;
  const bool whole = watch.first_written && watch.last_written;
  watch.pause_at = std::min(watch.pause_at, cycles() + (whole ? 0 : watch_patience));
  eventful = true;
}

}  // namespace weft::iss
