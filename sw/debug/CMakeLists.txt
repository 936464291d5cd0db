add_library(weft_debug STATIC
  charts.cpp chime_chart.cpp flips.cpp gdb_link.cpp gdb_registers.cpp gdb_server.cpp
  names.cpp profile.cpp progress.cpp recorder.cpp replay.cpp report.cpp slicer.cpp stream_file.cpp
  summary.cpp timeline.cpp vcd.cpp viewer.cpp wave.cpp window.cpp)
target_link_libraries(weft_debug
  PUBLIC weft_driver weft_formats weft_jobs weft_process weft_registers
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json weft_compiler weft_isa)
# Most of the compiler's time would go into the same headers, again and again.
set_target_properties(weft_debug PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
