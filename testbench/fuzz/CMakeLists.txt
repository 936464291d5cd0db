weft_add_test(fuzz_test
  SOURCES command_test.cpp coverage_test.cpp generator_test.cpp quick_test.cpp
          ${PROJECT_SOURCE_DIR}/systemc/rtl/stalls.cpp
  LIBRARIES fmt::fmt pugixml::pugixml weft_fuzz weft_test_support
  DEPENDS weft
  SUITES rtl/lanes1 rtl/lanes2 rtl/lanes4 rtl/lanes8 qemu generator shrinking coverage command)
target_compile_options(fuzz_test PRIVATE -O0)
