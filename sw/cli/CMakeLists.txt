add_executable(weft main.cpp assemble.cpp bench.cpp call.cpp config.cpp fpga.cpp run.cpp sched.cpp)
target_link_libraries(weft
  PRIVATE CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json weft_assembler weft_bench weft_call
          weft_classics weft_compiler weft_debug weft_disassembler weft_driver weft_fuzz weft_jobs
          weft_process weft_scheduler weft_sweep)
# These only parse and print, and their libraries compile slowly at -O2. But the whole command gets
# its copies of std::string's members from here, so at -O0 every library's strings would be slow.
target_compile_options(weft PRIVATE -O1)
set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS WEFT_VERSION="${PROJECT_VERSION}")

set_source_files_properties(fpga.cpp PROPERTIES COMPILE_DEFINITIONS WEFT_PYTHON="${WEFT_PYTHON}")

target_link_libraries(weft PRIVATE weft_own_prefix weft_paths)
add_dependencies(weft weft_rtl_generated)
add_executable(Weft::weft ALIAS weft)
