// What the monitor, the runtime and the driver share. This header is read as assembly, C and C++.
//
// The monitor fills the last MONITOR_BYTES of memory, out of the way of a stack that overflows.
// After reset, and after each trap, it sleeps in `wfi`. When the host wakes it, the program
// continues with the mailbox's registers.
#pragma once

#define MONITOR_BYTES 2048

// Offsets in the monitor.
#define MONITOR_RETURN 4    // a launched function returns here; its fa0 is copied to a1
#define MONITOR_RETURNED 8  // and it then traps with this pc
#define MONITOR_MAILBOX 1280

// From its trap entry: where a program's own may pass a trap on, with t6 saved in mscratch.
#define MONITOR_TRAP_WITH_T6_SAVED 4

#define MSTATUS_FS_VS 0x6600

// Offsets in the mailbox.
#define MAILBOX_X 0
#define MAILBOX_PC 256
#define MAILBOX_CAUSE 264
#define MAILBOX_VALUE 272
#define MAILBOX_F 280

// The monitor for a debugger also keeps the f registers there, and has these words beyond them.
#define MAILBOX_VECTORS 536  // the address where it keeps v0 to v31
#define MAILBOX_MSTATUS 544
#define MAILBOX_MIE 552
#define MAILBOX_FCSR 560
#define MAILBOX_VCSR 568
#define MAILBOX_VSTART 576
#define MAILBOX_VL 584
#define MAILBOX_VTYPE 592
#define MAILBOX_VLENB 600

// The monitor for a tile with a node has these instead.
#define MAILBOX_FAR_VECTOR 536  // the address of that routine
#define MAILBOX_MTVEC 544

// From that address: where the routine's stack ends and where it begins, below the vector
// registers.
#define FAR_VECTOR_STACK 1536
#define FAR_VECTOR_REGISTERS 1792

#ifndef __ASSEMBLER__
#include <stdint.h>

// The values of mcause. An interrupt has the top bit set as well.
enum Cause {
  FetchMisaligned,
  FetchFault,
  IllegalInstruction,
  Breakpoint,
  LoadMisaligned,
  LoadFault,
  StoreMisaligned,
  StoreFault,
  MachineCall = 11,
  HardwareError = 19,  // only as the driver reports a double error
};

enum InterruptCause { SoftwareInterrupt = 3, TimerInterrupt = 7 };

struct Mailbox {
  uint64_t x[32];
  uint64_t pc;
  uint64_t cause;
  uint64_t value;  // mtval
  uint64_t f[32];  // loaded when a program starts; a trap leaves them in the registers
};

static_assert(__builtin_offsetof(struct Mailbox, pc) == MAILBOX_PC);
static_assert(__builtin_offsetof(struct Mailbox, cause) == MAILBOX_CAUSE);
static_assert(__builtin_offsetof(struct Mailbox, value) == MAILBOX_VALUE);
static_assert(__builtin_offsetof(struct Mailbox, f) == MAILBOX_F);
static_assert(sizeof(struct Mailbox) == MAILBOX_VECTORS);
#endif
