set(matmul ${CMAKE_CURRENT_BINARY_DIR}/matmul.elf)
add_custom_command(
  OUTPUT ${matmul}
  COMMAND weft cc ${CMAKE_CURRENT_SOURCE_DIR}/matmul.c -o ${matmul}
  DEPENDS matmul.c weft ${WEFT_RUNTIME_DIR}/libweft.a ${WEFT_RUNTIME_DIR}/weft.ld
  VERBATIM)

add_executable(weft-demo demo.cpp ${matmul})
target_compile_definitions(weft-demo PRIVATE MATMUL_ELF="${matmul}")
target_link_libraries(weft-demo PRIVATE fmt::fmt weft_driver)
