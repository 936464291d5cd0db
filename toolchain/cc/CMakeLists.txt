list(JOIN WEFT_DEVICE_FLAGS "\", \"" flags)
configure_file(device_tools.h.in device_tools.h)

add_library(weft_compiler STATIC compiler.cpp)
target_include_directories(weft_compiler PUBLIC include PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(weft_compiler PRIVATE weft_process)
add_dependencies(weft_compiler weft_runtime)
