add_library(weft_random STATIC dice.cpp frame.cpp generator.cpp scalar_items.cpp vector_items.cpp)
target_link_libraries(weft_random PRIVATE fmt::fmt weft_config weft_isa)

add_executable(weft-random main.cpp)
target_link_libraries(weft-random PRIVATE CLI11::CLI11 weft_random)

# Their time goes into compiling <regex> and CLI11, not into running.
set_source_files_properties(generator.cpp main.cpp PROPERTIES COMPILE_OPTIONS -O0)

weft_add_test(random_test
  SOURCES random_test.cpp
  LIBRARIES fmt::fmt weft_isa weft_random weft_test_support
  DEPENDS weft
  SUITES generator qemu rtl/lanes1 rtl/lanes2 rtl/lanes4 rtl/lanes8)
target_compile_options(random_test PRIVATE -O0)
