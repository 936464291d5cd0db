#include "relocation.h"

#include <elf.h>

#include <utility>

#include "encoding.h"
#include "expression.h"

namespace weft::as {
namespace {

// The immediate of the instruction at `place`, which has the format of `like`.
bool set_immediate(std::span<char> place, const isa::Instruction& like, int64_t value) {
  const isa::Operand& operand = *like.operand(isa::RoleImm);
  if (!fits(operand, value)) return false;
  place = place.first(isa::length_of(like.match));
  store(place, isa::with(load(place), operand, value));
  return true;
}

}  // namespace

const std::map<std::string_view, uint32_t>& relocation_types() {
#define TYPE(name)                   \
  {                                  \
    "R_RISCV_" #name, R_RISCV_##name \
  }
  static const std::map<std::string_view, uint32_t> types{
      TYPE(NONE),         TYPE(32),           TYPE(64),           TYPE(BRANCH),
      TYPE(JAL),          TYPE(CALL),         TYPE(CALL_PLT),     TYPE(GOT_HI20),
      TYPE(TLS_GOT_HI20), TYPE(TLS_GD_HI20),  TYPE(PCREL_HI20),   TYPE(PCREL_LO12_I),
      TYPE(PCREL_LO12_S), TYPE(HI20),         TYPE(LO12_I),       TYPE(LO12_S),
      TYPE(TPREL_HI20),   TYPE(TPREL_LO12_I), TYPE(TPREL_LO12_S), TYPE(TPREL_ADD),
      TYPE(ADD8),         TYPE(ADD16),        TYPE(ADD32),        TYPE(ADD64),
      TYPE(SUB8),         TYPE(SUB16),        TYPE(SUB32),        TYPE(SUB64),
      TYPE(ALIGN),        TYPE(RVC_BRANCH),   TYPE(RVC_JUMP),     TYPE(RELAX),
      TYPE(SUB6),         TYPE(SET6),         TYPE(SET8),         TYPE(SET16),
      TYPE(SET32),        TYPE(32_PCREL)};
#undef TYPE
  return types;
}

bool is_pc_relative(uint32_t type) {
  switch (type) {
    case R_RISCV_BRANCH:
    case R_RISCV_JAL:
    case R_RISCV_CALL:
    case R_RISCV_CALL_PLT:
    case R_RISCV_PCREL_HI20:
    case R_RISCV_32_PCREL: return true;
    default: return false;
  }
}

std::optional<unsigned> relocated_bytes(uint32_t type) {
  if (type >= R_RISCV_ADD8 && type <= R_RISCV_SUB64) return 1 << (type - R_RISCV_ADD8) % 4;
  if (type == R_RISCV_64 || type == R_RISCV_CALL || type == R_RISCV_CALL_PLT) return 8;
  if (type == R_RISCV_32 || is_pc_relative(type)) return 4;
  if (type >= R_RISCV_PCREL_LO12_I && type <= R_RISCV_LO12_S) return 4;
  return std::nullopt;
}

bool relocate(uint32_t type, std::span<char> place, int64_t value) {
  using isa::Op;
  const int64_t high = wrapped_sum(value, 0x800) >> 12;
  const int64_t low = value << 52 >> 52;
  place = place.first(*relocated_bytes(type));
  switch (type) {
    case R_RISCV_BRANCH: return set_immediate(place, isa::row_of(Op::Beq), value);
    case R_RISCV_JAL: return set_immediate(place, isa::row_of(Op::Jal), value);
    case R_RISCV_CALL:
    case R_RISCV_CALL_PLT:
      return set_immediate(place, isa::row_of(Op::Lui), high) &&
             set_immediate(place.subspan(4), isa::row_of(Op::Jalr), low);
    case R_RISCV_PCREL_HI20:
    case R_RISCV_HI20: return set_immediate(place, isa::row_of(Op::Lui), high);
    case R_RISCV_PCREL_LO12_I:
    case R_RISCV_LO12_I: return set_immediate(place, isa::row_of(Op::Addi), low);
    case R_RISCV_PCREL_LO12_S:
    case R_RISCV_LO12_S: return set_immediate(place, isa::row_of(Op::Sd), low);
    case R_RISCV_32:
    case R_RISCV_32_PCREL:
      if (value < INT32_MIN || value > int64_t{UINT32_MAX}) return false;
      [[fallthrough]];
    case R_RISCV_64: store(place, value); return true;
    default:
      store(place, type < R_RISCV_SUB8 ? load(place) + value : load(place) - value);
      return true;
  }
}

uint64_t load(std::span<const char> bytes) {
  uint64_t value = 0;
  for (size_t i = bytes.size(); i-- > 0;) value = value << 8 | static_cast<uint8_t>(bytes[i]);
  return value;
}

void store(std::span<char> bytes, uint64_t value) {
  for (char& byte : bytes) byte = static_cast<char>(std::exchange(value, value >> 8));
}

}  // namespace weft::as
