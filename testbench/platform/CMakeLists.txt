# The platform's tests run on stand_in_tile.sv, built by the simulators' own recipe.
set(sources ${WEFT_RTL_SOURCES})
list(FILTER sources INCLUDE REGEX "/rtl/(common|generated|host|memory)/[^/]*$")
weft_write_source_list(${CMAKE_CURRENT_BINARY_DIR}/sources.f
  ${PROJECT_SOURCE_DIR}/systemc/rtl/back_door.vlt ${sources}
  ${CMAKE_CURRENT_SOURCE_DIR}/stand_in_tile.sv ${PROJECT_SOURCE_DIR}/systemc/rtl/weft_sim_top.sv)

# A size that is no power of two leaves a gap at the end of the memory's address bits.
set(model ${CMAKE_CURRENT_BINARY_DIR}/model)
file(MAKE_DIRECTORY ${model})
add_custom_target(stand_in_tile
  COMMAND ${WEFT_SIMULATOR_MAKE} LANES=2 VLEN=128 MEMORY=69632 OUT=${model}
          LIST=${CMAKE_CURRENT_BINARY_DIR}/sources.f model
  BYPRODUCTS ${model}/Vweft__ALL.a ${model}/Vweft.h ${model}/Vweft__Dpi.h)
add_dependencies(stand_in_tile weft_rtl_generated)

weft_add_test(platform_test
  SOURCES axi_manager.cpp axi_port_test.cpp tile_test.cpp
          ${PROJECT_SOURCE_DIR}/systemc/rtl/verilated_tile.cpp
  LIBRARIES ${model}/Vweft__ALL.a weft_verilated weft_rtl_tile weft_platform
  DEPENDS stand_in_tile)
target_include_directories(platform_test SYSTEM PRIVATE ${model})
# Boost.Test and SystemC compile in half the time, and these tests are short.
target_compile_options(platform_test PRIVATE -O0)

add_test(NAME register_table_is_current
  COMMAND Python3::Interpreter ${PROJECT_SOURCE_DIR}/rtl/host/generate_registers.py
          --check-manual ${PROJECT_SOURCE_DIR}/docs/integration.md)
