// The standard streams, and flushing of every stream at exit, which picolibc leaves out.
#include <stdio-bufio.h>
#include <stdlib.h>
#include <unistd.h>

// Output goes out by lines, so that what was printed before a trap is seen.
#define STANDARD_STREAM(name, fd, size, direction)                                             \
  static char name##_buffer[size];                                                             \
  static struct __file_bufio name##_file =                                                     \
      FDEV_SETUP_BUFIO(fd, name##_buffer, size, read, write, lseek, close, direction, __BLBF); \
  FILE* const name = &name##_file.xfile.cfile.file

STANDARD_STREAM(stdin, STDIN_FILENO, 512, __SRD);
STANDARD_STREAM(stdout, STDOUT_FILENO, 512, __SWR);
STANDARD_STREAM(stderr, STDERR_FILENO, 128, __SWR);

// The linker's --wrap sends every call of fdopen, fclose and fflush here, picolibc's own too.
FILE* __real_fdopen(int fd, const char* mode);
int __real_fclose(FILE* file);
int __real_fflush(FILE* file);

static struct OpenFile {
  FILE* file;
  struct OpenFile* next;
}* open_files;

FILE* __wrap_fdopen(int fd, const char* mode) {
  struct OpenFile* entry = malloc(sizeof *entry);
  FILE* file = entry ? __real_fdopen(fd, mode) : NULL;
  if (!file) {
    free(entry);
    return NULL;
  }
  *entry = (struct OpenFile){file, open_files};
  open_files = entry;
  return file;
}

int __wrap_fclose(FILE* file) {
  // picolibc would hand a standard stream to free().
  if (file == stdin || file == stdout || file == stderr) return __real_fflush(file);
  for (struct OpenFile** link = &open_files; *link; link = &(*link)->next) {
    struct OpenFile* entry = *link;
    if (entry->file != file) continue;
    *link = entry->next;
    free(entry);
    break;
  }
  return __real_fclose(file);
}

int __wrap_fflush(FILE* file) {
  if (file) return __real_fflush(file);
  int result = __real_fflush(stdout) | __real_fflush(stderr);
  for (struct OpenFile* entry = open_files; entry; entry = entry->next) {
    result |= __real_fflush(entry->file);
  }
  return result;
}

// The lowest priority runs last, after the program's own destructors.
__attribute__((destructor(101))) static void flush_at_exit(void) { __wrap_fflush(NULL); }
