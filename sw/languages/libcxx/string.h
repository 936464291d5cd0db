// Stands in front of <string>, and defines what that leaves to libc++'s library.
#pragma once
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include_next <string>

_LIBCPP_BEGIN_NAMESPACE_STD

inline string operator+(const char* left, const string& right) { return string(left) + right; }

#define WEFT_TO_STRING(Type, format)                         \
  inline string to_string(Type value) {                      \
    string text(::snprintf(nullptr, 0, format, value), ' '); \
    ::snprintf(&text[0], text.size() + 1, format, value);    \
    return text;                                             \
  }
WEFT_TO_STRING(int, "%d")
WEFT_TO_STRING(unsigned, "%u")
WEFT_TO_STRING(long, "%ld")
WEFT_TO_STRING(unsigned long, "%lu")
WEFT_TO_STRING(long long, "%lld")
WEFT_TO_STRING(unsigned long long, "%llu")
WEFT_TO_STRING(float, "%f")
WEFT_TO_STRING(double, "%f")
#undef WEFT_TO_STRING

template <class Type, class Wide, class... Base>
Type __parse(const string& text, size_t* used, Wide (*convert)(const char*, char**, Base...),
             Base... base) {
  char* end = nullptr;
  const int earlier = errno;
  errno = 0;
  const Wide value = convert(text.c_str(), &end, base...);
  if (end == text.c_str()) __throw_invalid_argument("the string holds no number");
  if (errno == ERANGE || (sizeof(Type) < sizeof(Wide) && static_cast<Type>(value) != value)) {
    __throw_out_of_range("the string's number does not fit its type");
  }
  errno = earlier;
  if (used != nullptr) *used = end - text.c_str();
  return static_cast<Type>(value);
}

#define WEFT_TO_INTEGER(Type, name, convert)                     \
  inline Type name(const string& text, size_t* used, int base) { \
    return __parse<Type>(text, used, ::convert, base);           \
  }
WEFT_TO_INTEGER(int, stoi, strtol)
WEFT_TO_INTEGER(long, stol, strtol)
WEFT_TO_INTEGER(unsigned long, stoul, strtoul)
WEFT_TO_INTEGER(long long, stoll, strtoll)
WEFT_TO_INTEGER(unsigned long long, stoull, strtoull)
#undef WEFT_TO_INTEGER

inline float stof(const string& text, size_t* used) { return __parse<float>(text, used, ::strtof); }
inline double stod(const string& text, size_t* used) {
  return __parse<double>(text, used, ::strtod);
}

_LIBCPP_END_NAMESPACE_STD
