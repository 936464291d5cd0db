weft_add_test(host_test
  SOURCES command_test.cpp config_test.cpp driver_test.cpp kernels_test.cpp protocol_test.cpp
          runtime_test.cpp support.cpp
  LIBRARIES fmt::fmt nlohmann_json::nlohmann_json weft_compiler weft_driver weft_process
            weft_protocol
  DEPENDS weft
  SUITES config protocol driver runtime command kernels/iss kernels/lanes1 kernels/lanes2
         kernels/lanes4)
# The time goes into the programs that these tests start, so they are compiled for a quick build.
target_compile_options(host_test PRIVATE -O0)
set_source_files_properties(support.cpp PROPERTIES COMPILE_DEFINITIONS
  "SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";BUILD_DIR=\"${PROJECT_BINARY_DIR}\";QEMU=\"${WEFT_QEMU}\"")
