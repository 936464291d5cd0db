# The SystemC platform and its simulators.

pkg_check_modules(systemc REQUIRED IMPORTED_TARGET GLOBAL systemc)
find_program(VERILATOR verilator REQUIRED)
find_program(GNU_MAKE NAMES gmake make REQUIRED)
execute_process(
  COMMAND ${VERILATOR} --getenv VERILATOR_ROOT
  OUTPUT_VARIABLE verilator_root OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${VERILATOR} --version OUTPUT_VARIABLE version COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCH "[0-9]+\\.[0-9]+" version "${version}")
set(WEFT_VERILATOR_VERSION ${version} CACHE INTERNAL "")

add_subdirectory(iss)
add_subdirectory(check)

add_library(weft_platform STATIC
  platform/calls.cpp platform/hart_tile.cpp platform/host_bridge.cpp platform/simulator.cpp
  platform/tile.cpp)
# SystemC's library checks that its users name the C++ standard it was built with.
target_compile_definitions(weft_platform PUBLIC SC_CPLUSPLUS=201703L SC_INCLUDE_DYNAMIC_PROCESSES)
target_include_directories(weft_platform INTERFACE ${PROJECT_SOURCE_DIR} include)
target_link_libraries(weft_platform
  PUBLIC PkgConfig::systemc fmt::fmt weft_check weft_config weft_iss weft_protocol weft_registers)

add_subdirectory(model)

# Apart from the platform, so that a change to the timed model relinks no RTL simulator.
add_library(weft_timed_tile STATIC platform/timed_tile.cpp)
target_link_libraries(weft_timed_tile PUBLIC weft_platform PRIVATE weft_model)

add_subdirectory(mesh)

add_executable(weft-sim-iss main/models.cpp)
target_link_libraries(weft-sim-iss PRIVATE weft_model_mesh weft_own_prefix weft_timed_tile CLI11::CLI11)

# ---- What all RTL simulators share ----

set(verilator_includes ${verilator_root}/include ${verilator_root}/include/vltstd)
set(runtime verilated.cpp verilated_dpi.cpp verilated_threads.cpp)
list(TRANSFORM runtime PREPEND ${verilator_root}/include/)
add_library(weft_verilated STATIC ${runtime})
target_include_directories(weft_verilated SYSTEM PUBLIC ${verilator_includes})
target_compile_options(weft_verilated PRIVATE -w)
target_link_libraries(weft_verilated PUBLIC pthread atomic)
set_target_properties(weft_verilated PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

add_library(weft_rtl_tile STATIC
  rtl/axi_memory.cpp rtl/event_log.cpp rtl/probes.cpp rtl/rtl_mesh.cpp rtl/rtl_tile.cpp
  rtl/sample_probe.cpp rtl/sampler.cpp rtl/stalls.cpp)
target_link_libraries(weft_rtl_tile PUBLIC weft_check weft_config weft_isa weft_iss weft_mesh
                                            weft_platform weft_protocol fmt::fmt)

# For other platforms: the tile, and all that can be inside it but the RTL of one machine.
add_library(weft_tile INTERFACE)
target_link_libraries(weft_tile
  INTERFACE weft_model_mesh weft_rtl_tile weft_timed_tile weft_verilated)

add_library(weft_rtl_main STATIC main/rtl.cpp $<TARGET_OBJECTS:weft_own_prefix>)
target_link_libraries(weft_rtl_main PRIVATE weft_rtl_tile CLI11::CLI11)

# CLI11 compiles slowly when optimized.
set_source_files_properties(main/models.cpp main/rtl.cpp PROPERTIES COMPILE_OPTIONS -O0)

weft_linked_libraries(kit weft_rtl_main weft_verilated)
list(REMOVE_ITEM kit weft_registers)  # which is only a header
add_custom_target(weft_simulator_kit ALL)
add_dependencies(weft_simulator_kit weft_rtl_generated ${kit})

# ---- The recipe for one machine ----

set(simulation_sources
  back_door.vlt weft_sample_probe.sv weft_scalar_probe.sv weft_vector_probe.sv weft_sim_node.sv
  weft_sim_top.sv)
list(TRANSFORM simulation_sources PREPEND systemc/rtl/)
list(POP_FRONT simulation_sources back_door)
set(tile_sources ${WEFT_RTL_NAMES})
list(FILTER tile_sources EXCLUDE REGEX "^rtl/link/")
weft_share_source_list(systemc/sources.f rtl/generated
                       ${back_door} ${tile_sources} ${simulation_sources})
weft_share(mesh/*.h platform/*.h rtl/*.h rtl/*.py rtl/*.sv rtl/*.vlt rtl/verilated_tile.cpp
           ../toolchain/config/include/weft/config.h)

list(JOIN kit " " kit)
string(JOIN " " link_flags ${CMAKE_CXX_FLAGS} ${CMAKE_EXE_LINKER_FLAGS} -Wl,--as-needed)
string(JOIN " " system_libraries ${systemc_LDFLAGS} $<TARGET_LINKER_FILE:fmt::fmt>
  $<TARGET_LINKER_FILE:tomlplusplus::tomlplusplus> -pthread -latomic)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS rtl/Makefile.in)
file(READ rtl/Makefile.in recipe)
string(CONFIGURE "${recipe}" recipe @ONLY)
file(GENERATE OUTPUT ${WEFT_RUNTIME_DIR}/simulator.mk CONTENT "${recipe}")

set(simulators ${PROJECT_BINARY_DIR}/simulators)
list(JOIN CMAKE_CXX_COMPILER_LAUNCHER " " launcher)
file(CONFIGURE OUTPUT ${simulators}/Makefile @ONLY CONTENT [[
OBJCACHE := @launcher@
include $(dir $(lastword $(MAKEFILE_LIST)))../lib/weft/simulator.mk
]])

cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
set(WEFT_SIMULATOR_JOBS ${cores} CACHE STRING "Compilers that build one RTL simulator at once")
set(WEFT_SIMULATOR_MAKE ${GNU_MAKE} -s -j${WEFT_SIMULATOR_JOBS} -C ${simulators}
    CACHE INTERNAL "")

# ---- simulator-NAME and lint-NAME for each configuration ----

# These files start with lanes, vlen and memory, and their values are numbers or booleans.
add_custom_target(weft_lint)
file(GLOB configs CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/rtl/configs/*.toml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${configs})
foreach(config ${configs})
  cmake_path(GET config STEM name)
  execute_process(
    COMMAND ${Python3_EXECUTABLE} -c [[
import sys, tomllib
table = tomllib.load(sys.stdin.buffer)
tile = {key: value for key, value in table.items() if not key.startswith(("mesh_", "outside"))}
keys = [f"{key.upper()}={int(value)}" for key, value in tile.items()] + ["NODE=1"] * (tile != table)
print(*keys[:3], "OPTIONS=" + ",".join(keys[3:]), sep=";")]]
    INPUT_FILE ${config}
    OUTPUT_VARIABLE machine OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  set(WEFT_MACHINE_${name} ${machine} CACHE INTERNAL "")
  add_custom_target(simulator-${name} ${WEFT_SIMULATOR_MAKE} ${machine} USES_TERMINAL)
  add_dependencies(simulator-${name} weft_simulator_kit)
  add_custom_target(lint-${name} ${WEFT_SIMULATOR_MAKE} ${machine} lint)
  add_dependencies(lint-${name} weft_rtl_generated)
  add_dependencies(weft_lint lint-${name})
endforeach()

# weft_add_model(NAME TOP module MACHINE LANES=.. VLEN=.. MEMORY=.. SOURCES file...)
#
# Makes the library NAME of any top, by the simulators' recipe. Its class is Vweft, in <Vweft.h>.
# lint-NAME runs Verilator on it with all warnings.
function(weft_add_model name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" TOP "MACHINE;SOURCES")
  set(out ${CMAKE_CURRENT_BINARY_DIR}/${name})
  weft_write_source_list(${out}/sources.f ${arg_SOURCES})
  set(make ${WEFT_SIMULATOR_MAKE} ${arg_MACHINE} TOP=${arg_TOP} OUT=${out} LIST=${out}/sources.f)
  add_custom_target(verilate-${name} ${make} model BYPRODUCTS ${out}/Vweft__ALL.a ${out}/Vweft.h)
  add_custom_target(lint-${name} ${make} lint)
  add_dependencies(verilate-${name} weft_rtl_generated)
  add_dependencies(lint-${name} weft_rtl_generated)
  add_library(${name} INTERFACE)
  target_include_directories(${name} SYSTEM INTERFACE ${out})
  target_link_libraries(${name} INTERFACE ${out}/Vweft__ALL.a weft_verilated)
  add_dependencies(${name} verilate-${name})
endfunction()

add_subdirectory(board)
add_subdirectory(example)
