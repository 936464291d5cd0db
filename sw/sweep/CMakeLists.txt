add_library(weft_sweep STATIC grid.cpp journal.cpp results.cpp sweep.cpp trial.cpp)
target_link_libraries(weft_sweep
  PRIVATE fmt::fmt weft_driver weft_formats weft_jobs weft_process weft_registers)
# The time goes into the simulators, so this is compiled for a quick build.
target_compile_options(weft_sweep PRIVATE -O0)
set_target_properties(weft_sweep PROPERTIES UNITY_BUILD ON)
