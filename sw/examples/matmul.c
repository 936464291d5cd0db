// The device's side of the demo: a matrix product in plain C, which clang vectorizes.

enum { BLOCK = 4 };

// Four rows of C take four rows of B at once, so that each element loaded is used four times.
static void update(long n, double* restrict c0, double* restrict c1, double* restrict c2,
                   double* restrict c3, const double* restrict a, const double* restrict b) {
  for (long j = 0; j < n; j++) {
    for (long k = 0; k < BLOCK; k++) {
      c0[j] += a[0 * n + k] * b[k * n + j];
      c1[j] += a[1 * n + k] * b[k * n + j];
      c2[j] += a[2 * n + k] * b[k * n + j];
      c3[j] += a[3 * n + k] * b[k * n + j];
    }
  }
}

// C += A B, for n by n matrices stored by rows. n is a multiple of BLOCK.
void matmul(long n, double* c, const double* a, const double* b) {
  for (long i = 0; i < n; i += BLOCK) {
    double* row = c + i * n;
    for (long k = 0; k < n; k += BLOCK) {
      update(n, row, row + n, row + 2 * n, row + 3 * n, a + i * n + k, b + k * n);
    }
  }
}
