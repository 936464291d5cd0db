// Uses the C library as ordinary programs do. The first argument chooses what.
#include <assert.h>
#include <errno.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static volatile int constructed;
static _Thread_local volatile int thread_one = 1;
static _Thread_local volatile long thread_zero;
static volatile long plain_zero;

__attribute__((constructor)) static void construct(void) { constructed++; }

static void say_goodbye(void) { printf("goodbye"); }

static int formats(char**) {
  volatile double two = 2;
  printf("%d %lld %#x %s|%5.2f %g %e %.12g\n", -1, 1LL << 40, 255, "text", 3.14159, 1e-9, sqrt(two),
         exp(two / 2));
  return 0;
}

static int arguments(char** argv) {
  for (; *argv; argv++) printf("[%s]", *argv);
  return 0;
}

static int lifetime(char**) {
  thread_zero--;
  printf("%d %d %ld %ld ", constructed, thread_one, thread_zero, plain_zero);
  fprintf(stderr, "no newline");
  atexit(say_goodbye);
  return 42;
}

static int sum(char**) {
  double total = 0;
  for (double x; scanf("%lf", &x) == 1;) total += x;
  printf("%g %d\n", total, feof(stdin) != 0);
  return fclose(stdout);
}

// Prints how many KiB the heap gave before it ran out, each block still holding its own number.
static int exhaust(char**) {
  struct Block {
    struct Block* next;
    long number;
    char rest[1024 - 32];
  }* last = NULL;
  long count = 0;
  for (struct Block* block; (block = malloc(sizeof *block)); last = block) {
    block->next = last;
    block->number = count++;
  }
  assert(errno == ENOMEM);
  for (long number = count; last; last = last->next) assert(last->number == --number);
  void* volatile huge = malloc(SIZE_MAX / 2);
  assert(!huge);
  printf("%ld\n", count);
  return 0;
}

static int moves(char**) {
  enum { Size = 5000 };
  static uint8_t bytes[Size];
  static const int lengths[] = {0, 1, 7, 513, 4100};
  static const int shifts[] = {-3, 0, 5, 600};
  volatile uint8_t* check = bytes;
  for (int l = 0; l < 5; l++) {
    const int length = lengths[l];
    for (int s = 0; s < 4; s++) {
      const int to = 9 + shifts[s];
      const int end = length + 620;
      for (int i = 0; i < end; i++) check[i] = i * 7 + (i >> 8);
      memmove(bytes + to, bytes + 9, length);
      for (int i = 0; i < end; i++) {
        const int from = i >= to && i < to + length ? i - shifts[s] : i;
        assert(check[i] == (uint8_t)(from * 7 + (from >> 8)));
      }
    }
    check[2] = check[3 + length] = 1;
    memset(bytes + 3, 0xee, length);
    for (int i = 0; i < length; i++) assert(check[3 + i] == 0xee);
    assert(check[2] == 1 && check[3 + length] == 1);
  }
  puts("moved");
  return 0;
}

// Appends the first line of one file to another, which it leaves for exit to flush.
static int copy(char** argv) {
  char line[100];
  FILE* from = fopen(argv[0], "r");
  FILE* to = from ? fopen(argv[1], "a") : NULL;
  if (!to) return printf("%s\n", strerror(errno)), 1;
  assert(fgets(line, sizeof line, from) && fseek(from, 0, SEEK_END) == 0);
  fprintf(to, "%ld %s", ftell(from), line);
  return fclose(from);
}

static int erase(char** argv) { return remove(argv[0]) == 0 ? 0 : errno; }

static int clocks(char**) {
  struct timespec before, after;
  clock_gettime(CLOCK_MONOTONIC, &before);
  for (volatile int i = 0; i < 1000; i++) continue;
  clock_gettime(CLOCK_MONOTONIC, &after);
  const double seconds = after.tv_sec - before.tv_sec + 1e-9 * (after.tv_nsec - before.tv_nsec);
  printf("%d %d\n", seconds > 0, clock() > 0);
  return 0;
}

static int assertion(char** argv) {
  assert(argv[0] != NULL);
  return 0;
}

int main(int, char** argv) {
#define CHOICE(name) \
  if (strcmp(argv[1], #name) == 0) return name(argv + 2)
  CHOICE(formats);
  CHOICE(arguments);
  CHOICE(lifetime);
  CHOICE(sum);
  CHOICE(exhaust);
  CHOICE(moves);
  CHOICE(copy);
  CHOICE(erase);
  CHOICE(clocks);
  CHOICE(assertion);
  return 99;
}
