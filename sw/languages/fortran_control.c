// The start and the end of a Fortran program, and its calls.
#include <stdio.h>
#include <stdlib.h>

#include "fortran.h"

void FORTRAN(ProgramStart)(void) {}

void FORTRAN(ProgramEndStatement)(void) { exit(EXIT_SUCCESS); }

void FORTRAN(StopStatement)(int code, bool is_error, bool quiet) {
  if (!quiet && (code != 0 || is_error)) {
    fprintf(stderr, "%sSTOP %d\n", is_error ? "ERROR " : "", code);
  }
  exit(code);
}

void FORTRAN(StopStatementText)(const char* text, size_t length, bool is_error, bool quiet) {
  if (!quiet) fprintf(stderr, "%sSTOP %.*s\n", is_error ? "ERROR " : "", (int)length, text);
  exit(is_error ? EXIT_FAILURE : EXIT_SUCCESS);
}

void FORTRAN(Exit)(int code) { exit(code); }

void FORTRAN(Abort)(void) { abort(); }

// An internal procedure that is passed as an argument is reached through code on the stack.
// libgcc's version of this does nothing.
void __clear_cache(void* begin, void* end) {
  (void)begin, (void)end;
  __asm__ volatile("fence.i" ::: "memory");
}

void FORTRAN(ReportFatalUserError)(const char* message, const char* file, int line) {
  if (file != NULL) fprintf(stderr, "%s:%d: ", file, line);
  fprintf(stderr, "error: %s\n", message);
  abort();
}
