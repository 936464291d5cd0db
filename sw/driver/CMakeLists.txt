add_library(weft_driver STATIC
  activity.cpp allocator.cpp board_transport.cpp call_frame.cpp device.cpp host_files.cpp htif.cpp
  line_merger.cpp memory_map.cpp program.cpp serial_port.cpp session.cpp simulator.cpp
  simulator_cache.cpp simulator_transport.cpp source_map.cpp system_calls.cpp tile_port.cpp
  tile_session.cpp trap_report.cpp wait_report.cpp)
target_include_directories(weft_driver PUBLIC include)
target_link_libraries(weft_driver
  PUBLIC weft_assembler weft_config weft_protocol
  PRIVATE fmt::fmt PkgConfig::libdw PkgConfig::libelf weft_far_vector weft_isa weft_monitor
          weft_paths weft_process weft_registers weft_serial)
add_dependencies(weft_driver weft-sim-iss weft_simulator_kit)
