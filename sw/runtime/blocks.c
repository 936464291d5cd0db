// fread and fwrite by the block. picolibc's take some sixty instructions for each byte.
//
// Each round passes one byte through getc or putc, which turn the stream's direction and fill or
// empty its buffer. What follows goes through that buffer, or past it if it is longer.
#include <stdio-bufio.h>
#include <string.h>
#include <unistd.h>

static size_t smaller(size_t a, size_t b) { return a < b ? a : b; }

// Null unless the stream is on a file, and its buffer is in use for that direction.
static struct __file_bufio* buffer_of(FILE* file, int direction) {
  struct __file_bufio* buffer = (struct __file_bufio*)file;
  return (file->flags & __SBUF) && buffer->dir == direction ? buffer : NULL;
}

size_t fread(void* restrict items, size_t size, size_t count, FILE* restrict file) {
  char *const start = items, *const end = start + size * count, *at = start;
  for (int byte; at != end && (byte = getc(file)) != EOF;) {
    *at++ = (char)byte;
    struct __file_bufio* buffer = buffer_of(file, __SRD);
    if (at == end || !buffer) continue;
    const size_t held = smaller(end - at, buffer->len - buffer->off);
    memcpy(at, buffer->buf + buffer->off, held);
    buffer->off += held;
    at += held;
    if (end - at < buffer->size) continue;
    const ssize_t bytes = read(fileno(file), at, end - at);
    if (bytes <= 0) {
      file->flags |= bytes == 0 ? __SEOF : __SERR;
      break;
    }
    buffer->pos += bytes;
    at += bytes;
  }
  return size == 0 ? 0 : at == end ? count : (at - start) / size;
}

size_t fwrite(const void* restrict items, size_t size, size_t count, FILE* restrict file) {
  const char *const start = items, *const end = start + size * count, *at = start;
  while (at != end && putc(*at, file) != EOF) {
    ++at;
    struct __file_bufio* buffer = buffer_of(file, __SWR);
    if (at == end || !buffer) continue;
    if (end - at >= buffer->size) {
      const ssize_t bytes = fflush(file) == 0 ? write(fileno(file), at, end - at) : -1;
      if (bytes <= 0) break;
      buffer->pos += bytes;
      at += bytes;
    } else if (!(buffer->bflags & __BLBF)) {
      // The byte that fills the buffer is left to putc.
      const size_t taken = smaller(end - at, buffer->size - buffer->len - 1);
      memcpy(buffer->buf + buffer->len, at, taken);
      buffer->len += taken;
      at += taken;
    }
  }
  if (at != end) file->flags |= __SERR;
  return size == 0 ? 0 : at == end ? count : (at - start) / size;
}
