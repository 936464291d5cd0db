// Dense and sparse linear algebra, stencils, masks, strides and recurrences.
#include "kernels.h"

#include <stdint.h>

KERNEL(daxpy) {
  double *y = p0, *x = p1;
  for (long i = 0; i < n; i++) y[i] += 3.0 * x[i];
}

KERNEL(saxpy) {
  float *y = p0, *x = p1;
  for (long i = 0; i < n; i++) y[i] += 3.0f * x[i];
}

KERNEL(mac) {
  double *a = p0, *b = p1, *c = p2;
  for (long i = 0; i < n; i++) a[i] += b[i] * c[i];
}

KERNEL(ddot) {
  double *out = p0, *x = p1, *y = p2, sum = 0;
  for (long i = 0; i < n; i++) sum += x[i] * y[i];
  *out = sum;
}

KERNEL(dgemv) {
  double *y = p0, *a = p1, *x = p2;
  for (long i = 0; i < n; i++) {
    double sum = 0;
    for (long j = 0; j < n; j++) sum += a[i * n + j] * x[j];
    y[i] = sum;
  }
}

KERNEL(dgemm) {
  double *c = p0, *a = p1, *b = p2;
  for (long i = 0; i < n; i++)
    for (long k = 0; k < n; k++)
      for (long j = 0; j < n; j++) c[i * n + j] += a[i * n + k] * b[k * n + j];
}

KERNEL(gather) {
  double *c = p0, *a = p1, *b = p2;
  int32_t* x = p3;
  for (long i = 0; i < n; i++) c[i] = a[x[i]] + b[i];
}

KERNEL(scatter) {
  double *c = p0, *a = p1, *b = p2;
  int32_t* x = p3;
  for (long i = 0; i < n; i++) c[x[i]] = a[i] + b[i];
}

KERNEL(transpose) {
  double *b = p0, *a = p1;
  for (long i = 0; i < n; i++)
    for (long j = 0; j < n; j++) b[i * n + j] = a[j * n + i];
}

KERNEL(masked) {
  double *c = p0, *a = p1, *b = p2;
  for (long i = 0; i < n; i++)
    if (a[i] > 0) c[i] += a[i] * b[i];
}

KERNEL(jacobi2d) {
  double *b = p0, *a = p1;
  for (long i = 1; i < n - 1; i++)
    for (long j = 1; j < n - 1; j++)
      b[i * n + j] =
          0.25 * (a[(i - 1) * n + j] + a[(i + 1) * n + j] + a[i * n + j - 1] + a[i * n + j + 1]);
}

KERNEL(hydro) {
  double *x = p0, *y = p1, *z = p2;
  for (long k = 0; k < n; k++) x[k] = 5.0 + y[k] * (3.0 * z[k + 10] + 7.0 * z[k + 11]);
}

// Rows of 8 to 20 non-zeros, stored one after another.
KERNEL(spmv) {
  double *y = p0, *value = p1, *x = p2;
  int32_t* column = p3;
  for (long row = 0, begin = 0; row < n; row++) {
    const long end = begin + 8 + 4 * (row & 3);
    double sum = 0;
    for (long k = begin; k < end; k++) sum += value[k] * x[column[k]];
    y[row] = sum;
    begin = end;
  }
}

KERNEL(complex_mul) {
  double *c = p0, *a = p1, *b = p2;
  for (long i = 0; i < n; i++) {
    c[2 * i] = a[2 * i] * b[2 * i] - a[2 * i + 1] * b[2 * i + 1];
    c[2 * i + 1] = a[2 * i] * b[2 * i + 1] + a[2 * i + 1] * b[2 * i];
  }
}

KERNEL(divide) {
  double *c = p0, *a = p1, *b = p2;
  for (long i = 0; i < n; i++) c[i] = a[i] / (b[i] + 8.5);
}

// Gajski's loop: a divide and a multiply that feed a recurrence.
KERNEL(recurrence) {
  double *c = p0, *d = p1, *e = p2, *f = p3;
  for (long i = 1; i <= n; i++) c[i] = d[i] / e[i] * f[i] + c[i - 1];
}

KERNEL(brighten) {
  uint8_t *out = p0, *in = p1;
  for (long i = 0; i < n; i++) out[i] = in[i] > 155 ? 255 : in[i] + 100;
}

KERNEL(isum) {
  int32_t *out = p0, *x = p1, sum = 0;
  for (long i = 0; i < n; i++) sum += x[i];
  *out = sum;
}

#define LINE(name, operands) {#name, name, operands, 0, 1, {16, 100, 1000}}
const struct kernel kernels[] = {
    LINE(daxpy, "dd"),
    LINE(saxpy, "ff"),
    LINE(mac, "ddd"),
    LINE(ddot, "ddd"),
    {"dgemv", dgemv, "ddd", 1, 0, {8, 24, 60}},
    {"dgemm", dgemm, "ddd", 1, 0, {8, 20, 40}},
    LINE(gather, "dddx"),
    LINE(scatter, "dddx"),
    {"transpose", transpose, "dd", 1, 0, {8, 32, 64}},
    LINE(masked, "ddd"),
    {"jacobi2d", jacobi2d, "dd", 1, 0, {10, 30, 62}},
    LINE(hydro, "ddd"),
    {"spmv", spmv, "dddx", 0, 14, {4, 20, 100}},
    {"complex_mul", complex_mul, "ddd", 0, 2, {16, 100, 1000}},
    LINE(divide, "ddd"),
    LINE(recurrence, "ddpd"),
    LINE(brighten, "bb"),
    LINE(isum, "ii"),
    {0},
};
