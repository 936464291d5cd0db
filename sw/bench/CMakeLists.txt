# The host's side of `weft bench`. It compiles harness.c, kernels.c and library.cc when it runs.
add_library(weft_bench STATIC chart.cpp record.cpp report.cpp simulation.cpp suites.cpp)
weft_share(*.c *.cc *.csv cycles kernels.h)
target_link_libraries(weft_bench
  PUBLIC weft_driver weft_formats weft_process
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json weft_compiler weft_jobs weft_paths)
# The time goes into the simulators, so this is compiled for a quick build.
target_compile_options(weft_bench PRIVATE -O0)
set_target_properties(weft_bench PROPERTIES UNITY_BUILD ON)
