// Mixes fread and fwrite of all lengths with single bytes and seeks, beside a copy in memory.
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BYTES = 60000 };
static unsigned char expected[BYTES], found[BYTES + 8];

static size_t some_length(size_t most) {
  static const int scales[] = {3, 40, 700, 5000};
  const size_t length = rand() % scales[rand() % 4];
  return length < most ? length : most;
}

static void mix(FILE* file) {
  for (size_t at = 0; at < BYTES;) {
    const size_t length = some_length(BYTES - at);
    for (size_t i = 0; i < length; i++) expected[at + i] = (at + i) * 7 >> 2;
    assert(fwrite(expected + at, 1, length, file) == length);
    at += length;
  }
  assert(ftell(file) == BYTES);
  for (int round = 0; round < 60; round++) {
    size_t at = rand() % (BYTES - 1);
    assert(fseek(file, at, SEEK_SET) == 0);
    const int writes = rand() % 3 == 0;
    for (int step = 0; step < 3 && at < BYTES; step++) {
      const size_t length = some_length(BYTES - at);
      if (writes) {
        memset(expected + at, rand(), length);
        assert(fwrite(expected + at, 1, length, file) == length);
      } else {
        if (length != 0 && rand() % 2) assert(ungetc(getc(file), file) == expected[at]);
        assert(fread(found, 1, length, file) == length && !memcmp(found, expected + at, length));
      }
      at += length;
    }
    assert(ftell(file) == (long)at);
  }
  rewind(file);
  assert(fread(found, 7, sizeof found / 7, file) == BYTES / 7 && feof(file) && !ferror(file));
  assert(!memcmp(found, expected, BYTES / 7 * 7));
  assert(fread(found, 0, 1, file) == 0 && fwrite(found, 0, 1, file) == 0 && fclose(file) == 0);
}

int main(int argc, char** argv) {
  if (argc == 1) return fwrite(found, 1, fread(found, 1, BYTES, stdin), stdout) == 0;
  mix(fopen(argv[1], "w+"));
  FILE* full = fopen("/dev/full", "w");
  assert(fwrite(expected, 1, BYTES, full) < BYTES && ferror(full));
  return 0;
}
