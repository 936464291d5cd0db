weft_add_test(scalar_test
  SOURCES scalar_test.cpp
  LIBRARIES weft_compiler weft_driver weft_test_support
  DEPENDS weft)
target_compile_options(scalar_test PRIVATE -O0)
