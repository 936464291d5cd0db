# weft_languages puts what C++ and Fortran need beyond the C library in WEFT_RUNTIME_DIR.
set(objects)
foreach(source cxx_allocation.cpp cxx_containers.cpp cxx_library.cpp fortran_arrays.c
               fortran_control.c fortran_numbers.c)
  add_custom_command(
    OUTPUT ${source}.o
    COMMAND ${WEFT_CLANG} ${WEFT_DEVICE_FLAGS} -Wall -Wextra -Werror -fno-exceptions -fno-rtti
            -c ${CMAKE_CURRENT_SOURCE_DIR}/${source} -o ${source}.o
    DEPENDS ${source} descriptor.h fortran.h
    COMMENT "Building the runtime's ${source}"
    VERBATIM)
  list(APPEND objects ${source}.o)
endforeach()

weft_add_device_archive(weft_languages libweft_languages.a ${objects})

# `weft cc` finds these before libc++'s headers of the same names.
set(front ${WEFT_RUNTIME_DIR}/c++)
configure_file(libcxx/config.h ${front}/__config_site COPYONLY)
configure_file(libcxx/sort.h ${front}/__algorithm/sort.h COPYONLY)
configure_file(libcxx/string.h ${front}/string COPYONLY)
foreach(header fstream iostream regex sstream thread)
  configure_file(libcxx/missing.h.in ${front}/${header} @ONLY)
endforeach()
