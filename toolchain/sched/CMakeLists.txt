add_library(weft_scheduler STATIC
  dataflow.cpp fold.cpp instruction.cpp latency_table.cpp linear.cpp loop.cpp memory.cpp order.cpp
  pipeline.cpp program.cpp rename.cpp report.cpp scheduler.cpp source.cpp timeline.cpp trip.cpp
  unroll.cpp vector_timing.cpp writer.cpp)
target_include_directories(weft_scheduler PUBLIC include)
target_link_libraries(weft_scheduler
  PUBLIC weft_assembler
  PRIVATE fmt::fmt tomlplusplus::tomlplusplus weft_config weft_isa weft_paths weft_process)
weft_share(tables)
# One translation unit builds sooner than many.
set_target_properties(weft_scheduler PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
