// Carries out the misaligned scalar loads and stores on which the hardware traps, as Linux does.
#include "mailbox.h"

static const uintptr_t memory_base = 0x80000000;

struct Access {
  unsigned length;  // of the instruction
  unsigned size;    // of the datum; 0 for an atomic or vector access, which stays a fault
  unsigned reg;
  bool is_fp;
  bool is_unsigned;
};

static struct Access decode(const uint16_t* pc, bool is_store) {
  const unsigned low = pc[0];
  const unsigned quadrant = low & 3;
  if (quadrant != 3) {
    const unsigned kind = low >> 13 & 3;  // 1: double, 2: word, 3: doubleword
    const unsigned sp_form_reg = low >> (is_store ? 2 : 7) & 31;
    return (struct Access){.length = 2,
                           .size = kind == 2 ? 4 : 8,
                           .reg = quadrant == 0 ? 8 + (low >> 2 & 7) : sp_form_reg,
                           .is_fp = kind == 1};
  }
  const unsigned opcode = low & 0x5f;  // without the bit that tells a store from a load
  const unsigned funct3 = low >> 12 & 7;
  const bool is_fp = opcode == 0x07 && (funct3 == 2 || funct3 == 3);
  return (struct Access){.length = 4,
                         .size = is_fp || opcode == 0x03 ? 1u << (funct3 & 3) : 0,
                         .reg = (is_store ? pc[1] >> 4 : low >> 7) & 31,
                         .is_fp = is_fp,
                         .is_unsigned = funct3 >= 4};
}

// Returns false if the trap stands. The program's memory ends at `limit`.
bool emulate_misaligned(struct Mailbox* mailbox, uintptr_t limit) {
  const bool is_store = mailbox->cause == StoreMisaligned;
  const struct Access access = decode((const uint16_t*)mailbox->pc, is_store);
  if (access.size == 0) return false;
  if (mailbox->value < memory_base || mailbox->value > limit - access.size) {
    mailbox->cause = is_store ? StoreFault : LoadFault;
    return false;
  }

  uint8_t* bytes = (uint8_t*)mailbox->value;
  uint64_t* reg = &(access.is_fp ? mailbox->f : mailbox->x)[access.reg];
  mailbox->x[0] = 0;
  if (is_store) {
    for (unsigned i = 0; i < access.size; i++) bytes[i] = *reg >> 8 * i;
  } else {
    const bool negative = !access.is_unsigned && bytes[access.size - 1] >= 0x80;
    uint64_t value = access.is_fp || negative ? UINT64_MAX : 0;  // NaN box or sign
    for (unsigned i = access.size; i-- > 0;) value = value << 8 | bytes[i];
    *reg = value;
  }
  mailbox->pc += access.length;
  return true;
}
