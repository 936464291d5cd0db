// picolibc calls these if they exist; weft.ld says why they must. A program may bring its own.
#include <errno.h>
#include <stddef.h>

__attribute__((weak)) void _init(void) {}
__attribute__((weak)) void _fini(void) {}

__attribute__((weak)) int getentropy(void*, size_t) {
  errno = ENOSYS;
  return -1;
}
