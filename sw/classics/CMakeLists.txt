# `weft classics`. It assembles kernels.S when it runs.
add_library(weft_classics STATIC classics.cpp experiments.cpp)
weft_share(kernels.S)
target_link_libraries(weft_classics PRIVATE fmt::fmt weft_driver weft_formats weft_jobs weft_paths)
# The time goes into the simulator, so this is compiled for a quick build.
target_compile_options(weft_classics PRIVATE -O0)
set_target_properties(weft_classics PROPERTIES UNITY_BUILD ON)
