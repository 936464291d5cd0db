// weft run sw/examples/hello.c -- 1000
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char** argv) {
  const int n = argc > 1 ? atoi(argv[1]) : 100;
  double* x = malloc(n * sizeof *x);
  if (n < 1 || !x) return 1;
  double value = 0;
  for (int i = 0; i < n; i++) x[i] = ++value;
  for (int i = 0; i < n; i++) x[i] = 1 / x[i];
  printf("Hello from Weft: 1/%d = %g\n", n, x[n - 1]);
  return 0;
}
