// Linked only into a program that has no main: a set of functions for a host program to launch.
#include <unistd.h>

int main(void) {
  static const char message[] = "this program has no main function\n";
  write(STDERR_FILENO, message, sizeof message - 1);
  return 127;
}
