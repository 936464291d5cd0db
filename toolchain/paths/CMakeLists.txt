# A program that is installed links weft_own_prefix, and so can move with the rest. Any other
# keeps the folder that it was linked with: this one, or the one that find_package found.
weft_add_linked_prefix(weft_own_prefix OBJECT ..)
weft_add_linked_prefix(weft_build_prefix STATIC ${PROJECT_BINARY_DIR})

add_library(weft_paths STATIC paths.cpp)
target_include_directories(weft_paths PUBLIC include)
target_link_libraries(weft_paths INTERFACE $<BUILD_INTERFACE:weft_build_prefix>)

weft_link(${WEFT_QEMU} ${WEFT_RUNTIME_DIR}/qemu-riscv64)
