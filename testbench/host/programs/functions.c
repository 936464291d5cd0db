// Functions for the driver's tests to launch. There is no main.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <weft/dma.h>

volatile long counter;

__attribute__((constructor)) static void construct(void) { counter += 100; }

long count(void) { return ++counter; }

void axpy(long n, double a, const double* restrict x, double* restrict y) {
  for (long i = 0; i < n; i++) y[i] += a * x[i];
}

float halve(float x) { return x / 2; }

int is_all_ones(uint32_t word, int8_t small, uint16_t half) {
  return word == UINT32_MAX && small == -1 && half == UINT16_MAX;
}

// More arguments than registers, of both kinds; each is one decimal digit of the result.
double digits(double f1, double f2, double f3, double f4, double f5, double f6, double f7,
              double f8, float f9, long i1, long i2, long i3, long i4, long i5, long i6, long i7,
              int i8, double f10) {
  volatile double all[] = {f1, f2, f3, f4, f8,  f9,           i1,
                           i2, i6, i7, i8, f10, f5 + f6 + f7, i3 + i4 + i5};
  double result = 0;
  for (int i = 0; i < 14; i++) result = 10 * result + all[i];
  return result;
}

void greet(int number) { printf("hello %d\n", number); }

long peek(const long* address) { return *address; }

void fill(volatile char* bytes, long n) {
  for (long i = 0; i < n; i++) bytes[i] = 0;
}

long spin(long n) {
  for (volatile long i = 0; i != n; i++) continue;
  return n;
}

int allocates_elsewhere(const void* buffer) { return weft_outside_alloc(1) != buffer; }

void quit(void) { exit(3); }

long descend(long depth) {
  volatile long frame[16] = {depth};
  return depth == 0 ? 0 : descend(depth - 1) + frame[0];
}
