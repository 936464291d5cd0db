add_library(weft_fuzz STATIC
  campaign.cpp command.cpp hazards.cpp json.cpp junit.cpp plan.cpp results.cpp shrink.cpp
  summary.cpp trial.cpp workbench.cpp)
target_link_libraries(weft_fuzz
  PUBLIC weft_paths weft_process weft_protocol weft_random
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json weft_driver weft_formats weft_jobs)

# The others go through every instruction or combination. These would spend their time in compiling.
set_source_files_properties(campaign.cpp command.cpp junit.cpp plan.cpp summary.cpp trial.cpp
                            PROPERTIES COMPILE_OPTIONS -O0)
