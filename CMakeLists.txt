cmake_minimum_required(VERSION 3.25)
project(Weft VERSION 0.1.0 LANGUAGES CXX)

include(cmake/Settings.cmake)
include(cmake/Testing.cmake)

foreach(folder toolchain/isa sw/config sw/protocol rtl systemc/iss systemc/check systemc
               toolchain/cc sw testbench fpga)
  if(EXISTS ${PROJECT_SOURCE_DIR}/${folder}/CMakeLists.txt)
    add_subdirectory(${folder})
  endif()
endforeach()
