// Stands in front of libc++'s own __config_site, and fits its headers to picolibc on one hart.
#pragma once
#include_next <__config_site>

#ifdef _LIBCPP_HAS_THREADS  // release 20 and later
#undef _LIBCPP_HAS_THREADS
#undef _LIBCPP_HAS_FILESYSTEM
#undef _LIBCPP_HAS_LOCALIZATION
#undef _LIBCPP_HAS_RANDOM_DEVICE
#undef _LIBCPP_HAS_TIME_ZONE_DATABASE
#undef _LIBCPP_HAS_WIDE_CHARACTERS
#undef _LIBCPP_LIBC_PICOLIBC
#define _LIBCPP_HAS_THREADS 0
#define _LIBCPP_HAS_FILESYSTEM 0
#define _LIBCPP_HAS_LOCALIZATION 0
#define _LIBCPP_HAS_RANDOM_DEVICE 0
#define _LIBCPP_HAS_TIME_ZONE_DATABASE 0
#define _LIBCPP_HAS_WIDE_CHARACTERS 0
#define _LIBCPP_LIBC_PICOLIBC 1
#else
#define _LIBCPP_HAS_NO_THREADS
#define _LIBCPP_HAS_NO_FILESYSTEM
#define _LIBCPP_HAS_NO_LOCALIZATION
#define _LIBCPP_HAS_NO_RANDOM_DEVICE
#define _LIBCPP_HAS_NO_WIDE_CHARACTERS
#endif

#undef _LIBCPP_PSTL_BACKEND_STD_THREAD
#define _LIBCPP_PSTL_BACKEND_SERIAL

// std::string is instantiated where it is used, since there is no library to hold it.
#define _LIBCPP___STRING_EXTERN_TEMPLATE_LISTS_H
#define _LIBCPP_STRING_V1_EXTERN_TEMPLATE_LIST(declare, Char)
