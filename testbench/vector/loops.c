// Loops unlike the kernel set's, for the instructions that a compiler chooses for them. Each prints
// a hash of every array. The values are small integers, so no build may differ from another.
#include <math.h>
#include <stdint.h>
#include <stdio.h>

enum { SIZE = 700 };

static struct {
  double d[3][SIZE];
  float f[3][SIZE];
  int64_t l[3][SIZE];
  int32_t i[3][SIZE];
  int16_t h[3][SIZE];
  uint8_t b[3][SIZE];
} m;

// clang-format off
#define LOOPS(X)                                                                          \
  X(reverse,     m.d[0][k] = m.d[1][n - 1 - k])                                           \
  X(difference,  m.i[0][k + 1] = m.i[1][k + 1] - m.i[1][k])                               \
  X(ramp,        m.f[0][k] = (float)k * 0.5F)                                             \
  X(clamp,       m.h[0][k] = m.i[1][k] > 99 ? 99 : m.i[1][k] < -99 ? -99 : m.i[1][k])     \
  X(average,     m.b[0][k] = (m.b[1][k] + m.b[2][k + 3] + 1) >> 1)                        \
  X(grey,        m.b[0][k] = (77 * m.b[1][3 * k] + 150 * m.b[1][3 * k + 1] + 29 * m.b[1][3 * k + 2]) >> 8) \
  X(interleave,  (m.h[0][2 * k] = m.h[1][k], m.h[0][2 * k + 1] = m.h[2][k]))              \
  X(lookup,      m.f[0][k] = m.f[1][m.b[1][k]])                                           \
  X(every_third, m.l[0][3 * k] = m.l[1][k] << (m.b[1][k] & 31))                           \
  X(by_constant, m.l[0][k] = m.l[1][k] / 7 + m.i[1][k] % 10)                              \
  X(quotient,    m.i[0][k] = m.i[1][k] / (m.b[1][k] + 1))                                 \
  X(to_integer,  m.i[0][k] = (int32_t)(m.d[1][k] * 0.75))                                 \
  X(to_single,   m.f[0][k] = (float)(m.d[1][k] + m.h[1][k]))                              \
  X(root,        m.d[0][k] = floor(sqrt(fabs(m.d[1][k]))))                                \
  X(rectify,     m.f[0][k] = fmaxf(m.f[1][k], 1) * m.f[2][k] + 0.5F)                      \
  X(both,        if (m.i[1][k] > 0 && m.f[1][k] < 9) m.d[0][k] = m.l[1][k])               \
  X(bits,        m.i[0][k] = __builtin_popcount(m.i[1][k]) ^ __builtin_bswap32(m.i[2][k])) \
  X(dot16,       m.i[0][0] += m.h[1][k] * m.h[2][k])                                      \
  X(distance,    m.i[0][0] += __builtin_abs(m.b[1][k] - m.b[2][k]))                       \
  X(count,       m.l[0][0] += m.d[1][k] > m.d[2][k])                                      \
  X(largest,     m.h[0][0] = m.h[1][k] > m.h[0][0] ? m.h[1][k] : m.h[0][0])               \
  X(wide_sum,    m.d[0][0] += m.f[1][k])                                                  \
  X(last_match,  if (m.b[1][k] < 9) m.l[0][0] = k)
// clang-format on

#define DEFINE(name, body)                             \
  __attribute__((noinline)) static void name(long n) { \
    for (long k = 0; k < n; k++) body;                 \
  }
LOOPS(DEFINE)

static uint64_t hash(void) {
  const uint64_t __attribute__((may_alias))* words = (const void*)&m;
  uint64_t sum = 0;
  for (uint64_t k = 0; k < sizeof m / 8; k++) sum += (words[k] ^ words[k] >> 32) * (2 * k + 1);
  return sum;
}

int main(void) {
  uint32_t state = 1;
  for (int a = 0; a < 3; a++) {
    for (int k = 0; k < SIZE; k++) {
      state = state * 1664525U + 1013904223U;
      const int value = (int)(state >> 23) - 256;
      m.d[a][k] = m.f[a][k] = m.l[a][k] = m.i[a][k] = m.h[a][k] = value;
      m.b[a][k] = state >> 12;
    }
  }
  static volatile long lengths[] = {1, 37, 230};
#define RUN(name, body)                                  \
  for (int s = 0; s < 3; s++) {                          \
    name(lengths[s]);                                    \
    printf(#name " %llx\n", (unsigned long long)hash()); \
  }
  LOOPS(RUN)
  return 0;
}
