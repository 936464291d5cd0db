# The suites `fetch` and `package` build Weft again, so `./run outside` runs them and CTest does not.
weft_add_test(install_test
  SOURCES install_test.cpp run_test.cpp
  LIBRARIES pugixml::pugixml weft_test_support
  DEPENDS weft_product
  SUITES installation run_script_as_user)
set_target_properties(install_test PROPERTIES UNITY_BUILD ON)
target_compile_options(install_test PRIVATE -O0)
target_compile_definitions(install_test PRIVATE LAUNCHER="${CMAKE_CXX_COMPILER_LAUNCHER}"
                           FLAGS="${CMAKE_CXX_FLAGS}")

# For clang-tidy, which needs to know how the other projects' sources are compiled.
add_library(weft_outside_sources OBJECT EXCLUDE_FROM_ALL
  project/assembler.cpp project/driver.cpp ${PROJECT_SOURCE_DIR}/sw/examples/ci/kernels_test.cpp)
target_compile_definitions(weft_outside_sources PRIVATE DOT_ELF="" KERNELS_ELF="")
target_link_libraries(weft_outside_sources PRIVATE weft_library weft_test_main)
