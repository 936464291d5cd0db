weft_add_test(vector_test
  SOURCES vector_test.cpp
  LIBRARIES weft_compiler weft_driver weft_test_support
  DEPENDS weft)
target_compile_options(vector_test PRIVATE -O0)
