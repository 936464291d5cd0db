// Stands in front of <__algorithm/sort.h>, which leaves plain numbers to libc++'s library.
#pragma once
#include <__config>

// The header declares those instances extern, so only a body that is always put in line will do.
_LIBCPP_BEGIN_NAMESPACE_STD
template <class Compare, class Pointer>
__attribute__((always_inline)) inline void __sort(Pointer first, Pointer last, Compare);
_LIBCPP_END_NAMESPACE_STD

#include_next <__algorithm/sort.h>

template <class Compare, class Pointer>
inline void std::__sort(Pointer first, Pointer last, Compare) {
  std::sort(first, last, [](decltype(+*first) a, decltype(+*first) b) { return a < b; });
}
