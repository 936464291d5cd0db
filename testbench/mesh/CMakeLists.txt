# As one unit, Boost.Test is compiled once.
weft_add_test(mesh_test
  SOURCES ecc_test.cpp examples_test.cpp mesh_test.cpp
  LIBRARIES nlohmann_json::nlohmann_json weft_compiler weft_library weft_test_support
  DEPENDS weft
  SUITES accesses ecc examples runs)
set_target_properties(mesh_test PROPERTIES UNITY_BUILD ON)
target_compile_options(mesh_test PRIVATE -O0)

set(sources ${WEFT_RTL_SOURCES})
list(FILTER sources INCLUDE REGEX
     "/(weft_pkg|weft_fifo|weft_mesh_(pkg|receiver|router|sender)).sv$")
weft_add_model(weft_router_model TOP weft_router_bench MACHINE LANES=1 VLEN=128 MEMORY=65536
  SOURCES ${sources} ${CMAKE_CURRENT_SOURCE_DIR}/weft_router_bench.sv)
weft_add_test(traffic_test
  SOURCES traffic_test.cpp
  LIBRARIES fmt::fmt weft_formats weft_network weft_router_model)
target_compile_options(traffic_test PRIVATE -O1)

# Four whole tiles, for a few thousand cycles, so nothing is optimized.
set(sources ${WEFT_RTL_SOURCES})
list(FILTER sources EXCLUDE REGEX "/rtl/link/[^/]*$")
weft_add_model(weft_mesh_model TOP weft_mesh_bench
  MACHINE LANES=1 VLEN=128 MEMORY=65536 OPTIONS=NODE=1 OPT_FAST=-O0
  SOURCES ${CMAKE_CURRENT_SOURCE_DIR}/lint.vlt ${sources}
          ${CMAKE_CURRENT_SOURCE_DIR}/weft_mesh_bench.sv)
weft_add_test(mesh_top_test
  SOURCES top_test.cpp ${PROJECT_SOURCE_DIR}/systemc/rtl/axi_memory.cpp
  LIBRARIES weft_compiler weft_driver weft_iss weft_mesh_model weft_registers weft_test_support
  DEPENDS weft)
target_compile_options(mesh_top_test PRIVATE -O0)

add_dependencies(lint lint-weft_mesh_model)
