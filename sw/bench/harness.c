// Runs each kernel twice at each size and prints the second run's cycles and a checksum.
// Inputs are small integers, so sums are exact in any order and checksums hold on any machine.
#include <stdint.h>
#include <stdio.h>

#include "kernels.h"

typedef union {
  double d[MAX_ELEMENTS];
  float f[MAX_ELEMENTS];
  int32_t i[MAX_ELEMENTS];
  int16_t h[MAX_ELEMENTS];
  uint8_t b[MAX_ELEMENTS];
  uint64_t d_bits[MAX_ELEMENTS];
  uint32_t f_bits[MAX_ELEMENTS];
} array;

static _Alignas(64) array arrays[OPERANDS];
static uint32_t state;

static uint32_t draw(void) {
  state = state * 1664525u + 1013904223u;
  return state >> 16;
}

static uint64_t cycles(void) {
  uint64_t now = 0;
#ifdef __riscv
  __asm__ volatile("fence\n rdcycle %0" : "=r"(now) : : "memory");
#endif
  return now;
}

static void fill(array* a, char type, int count) {
  for (int k = 0; k < count; k++) {
    const uint32_t r = draw();
    const int small = (int)(r & 15) - 7;
    switch (type) {
      case 'd': a->d[k] = small; break;
      case 'p': a->d[k] = 1 << (r & 3); break;
      case 'f': a->f[k] = (float)small; break;
      case 'i': a->i[k] = (int32_t)r - 32768; break;
      case 'h': a->h[k] = (int16_t)((int)(r & 1023) - 512); break;
      case 'b': a->b[k] = (uint8_t)r; break;
      default: {  // 'x': inside-out shuffle
        const uint32_t j = (r * (uint32_t)(k + 1)) >> 16;
        a->i[k] = a->i[j];
        a->i[j] = k;
      }
    }
  }
}

static uint32_t checksum(const array* a, char type, int count) {
  uint64_t sum = 0;
  for (int k = 0; k < count; k++) {
    uint64_t v;
    switch (type) {  // the two zeros count as one value
      case 'd': v = a->d_bits[k] << 1 ? a->d_bits[k] : 0; break;
      case 'f': v = a->f_bits[k] << 1 ? a->f_bits[k] : 0; break;
      case 'h': v = (uint16_t)a->h[k]; break;
      case 'b': v = a->b[k]; break;
      default: v = (uint32_t)a->i[k];
    }
    sum = (sum ^ v ^ (sum >> 29)) * 0x9e3779b97f4a7c15u + 1;
  }
  return (uint32_t)(sum >> 32);
}

int main(void) {
  printf("kernel,n,cycles,checksum\n");
  for (const struct kernel* k = kernels; k->name; k++) {
    for (int s = 0; s < SIZES; s++) {
      const int n = k->sizes[s];
      const int count = k->square * n * n + k->linear * n + 16;
      state = (uint32_t)n;
      for (int a = 0; k->operands[a]; a++) fill(&arrays[a], k->operands[a], count);
      uint64_t elapsed = 0;
      for (int pass = 0; pass < 2; pass++) {
        const uint64_t start = cycles();
        k->run(n, &arrays[0], &arrays[1], &arrays[2], &arrays[3]);
        elapsed = cycles() - start;
      }
      printf("%s,%d,%d,%08x\n", k->name, n, (int)elapsed,
             (unsigned)checksum(&arrays[0], k->operands[0], count));
    }
  }
  return 0;
}
