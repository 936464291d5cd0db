#include <weft/interrupts.h>

#include "toolchain/config/clint.h"

#define MSIP (*(volatile uint32_t*)CLINT_MSIP)
#define MTIMECMP (*(volatile uint64_t*)CLINT_MTIMECMP)

enum { StatusMie = 8 };

// Shared with interrupt_entry.S.
extern const char __weft_trap_entry[];
uintptr_t __weft_monitor_entry;

static void (*handlers[WEFT_TIMER_INTERRUPT + 1])(void);

void __weft_dispatch_interrupt(uint8_t code) {
  if (code == WEFT_TIMER_INTERRUPT) MTIMECMP = UINT64_MAX;
  if (code == WEFT_SOFTWARE_INTERRUPT) MSIP = 0;
  if (handlers[code]) handlers[code]();
}

void weft_on_interrupt(enum weft_interrupt which, void (*handler)(void)) {
  __asm__ volatile("csrc mie, %0" : : "r"(1L << which) : "memory");
  handlers[which] = handler;
  if (!handler) return;

  // Each launch starts with the monitor's entry in mtvec, while our variables last.
  uintptr_t entry;
  __asm__ volatile("csrrw %0, mtvec, %1" : "=r"(entry) : "r"(__weft_trap_entry) : "memory");
  if (entry != (uintptr_t)__weft_trap_entry) {
    __weft_monitor_entry = entry;
    __asm__ volatile("csrsi mstatus, %0" : : "i"(StatusMie) : "memory");
  }
  __asm__ volatile("csrs mie, %0" : : "r"(1L << which) : "memory");
}

uint64_t weft_time(void) {
  uint64_t now;
  __asm__ volatile("rdtime %0" : "=r"(now));
  return now;
}

void weft_set_timer(uint64_t time) { MTIMECMP = time; }

void weft_raise_software_interrupt(void) { MSIP = 1; }

// The flag is tested with interrupts masked, or one could come between the test and the sleep.
// A masked interrupt still ends `wfi`.
void weft_sleep_until(const volatile int* flag) {
  uint64_t status;
  __asm__ volatile("csrrci %0, mstatus, %1" : "=r"(status) : "i"(StatusMie) : "memory");
  while (!*flag) {
    __asm__ volatile("wfi; csrsi mstatus, %0; csrci mstatus, %0" : : "i"(StatusMie) : "memory");
  }
  __asm__ volatile("csrs mstatus, %0" : : "r"(status & StatusMie) : "memory");
}
