weft_add_test(docs_test
  SOURCES docs_test.cpp folders_test.cpp
  LIBRARIES weft_test_support
  DEPENDS weft weft-virtual-platform)
target_compile_options(docs_test PRIVATE -O0)
target_compile_definitions(docs_test PRIVATE PYTHON="${WEFT_PYTHON}")
