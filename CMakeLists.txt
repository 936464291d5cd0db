cmake_minimum_required(VERSION 3.25)
project(Weft VERSION 0.1.0 LANGUAGES CXX)

include(cmake/Settings.cmake)
include(cmake/Layout.cmake)
include(cmake/LinkedPrefix.cmake)
include(cmake/DeviceTools.cmake)
include(cmake/Functions.cmake)

# Inside another project, only what that one links is built, and there are no tests or packages.
if(NOT PROJECT_IS_TOP_LEVEL)
  set(on_demand EXCLUDE_FROM_ALL)
endif()

# Each uses only those before it.
foreach(folder toolchain rtl sw systemc fpga)
  add_subdirectory(${folder} ${on_demand})
endforeach()
include(cmake/Targets.cmake)

if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

add_custom_target(lint)
add_dependencies(lint weft_lint)

include(cmake/Install.cmake)
include(cmake/Package.cmake)

option(BUILD_TESTING "Build the tests, which need Boost.Test, MPFR and QEMU" ON)
if(BUILD_TESTING)
  enable_testing()
  include(cmake/Testing.cmake)
  add_subdirectory(testbench)
endif()
