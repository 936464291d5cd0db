# What several commands need to do a job: compile, run side by side, stop at Ctrl-C, write files.
add_library(weft_jobs STATIC
  compile.cpp files.cpp interrupts.cpp shell.cpp workers.cpp)
target_link_libraries(weft_jobs PUBLIC weft_driver weft_process PRIVATE fmt::fmt weft_compiler)
# The time goes into the jobs, so this is compiled for a quick build.
target_compile_options(weft_jobs PRIVATE -O0)
set_target_properties(weft_jobs PROPERTIES UNITY_BUILD ON)
