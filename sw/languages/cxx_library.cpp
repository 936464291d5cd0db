// What compiled C++ and libc++'s headers expect to find in a library, memory and containers apart.
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

extern "C" int __cxa_atexit(void (*destroy)(void*), void* object, void* library);

static long nanoseconds(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return now.tv_sec * 1'000'000'000 + now.tv_nsec;
}

// NOLINTBEGIN(bugprone-std-namespace-modification): this is the standard library
namespace std {

__attribute__((noreturn, weak)) void terminate() noexcept { abort(); }

inline namespace __1 {

[[noreturn]] __attribute__((weak)) void __libcpp_verbose_abort(const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vfprintf(stderr, format, arguments);
  fputc('\n', stderr);
  abort();
}

// A time point is returned as its count is.
namespace chrono {

struct steady_clock {
  static long now() noexcept;
};

struct system_clock {
  static long now() noexcept;
};

long steady_clock::now() noexcept { return nanoseconds(CLOCK_MONOTONIC); }
long system_clock::now() noexcept { return nanoseconds(CLOCK_REALTIME) / 1000; }

}  // namespace chrono

// Of std::bind. They are empty.
namespace placeholders {
extern const char _1{}, _2{}, _3{}, _4{}, _5{}, _6{}, _7{}, _8{}, _9{}, _10{};
}

}  // namespace __1
}  // namespace std
// NOLINTEND(bugprone-std-namespace-modification)

// The only thread ends with the program.
extern "C" __attribute__((weak)) int __cxa_thread_atexit(void (*destroy)(void*), void* object,
                                                         void* library) {
  return __cxa_atexit(destroy, object, library);
}

extern "C" __attribute__((weak)) void __cxa_pure_virtual() {
  fputs("a pure virtual function was called\n", stderr);
  abort();
}

extern "C" void __cxa_deleted_virtual() __attribute__((weak, alias("__cxa_pure_virtual")));
