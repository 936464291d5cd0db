add_library(weft_random STATIC
  combination.cpp dice.cpp frame.cpp generator.cpp hazard_items.cpp interrupt_items.cpp program.cpp
  repertoire.cpp scalar_items.cpp trap_items.cpp vector_items.cpp vector_length.cpp)
target_link_libraries(weft_random PUBLIC weft_config weft_isa PRIVATE fmt::fmt)

# Its time goes into compiling <regex>, not into running.
set_source_files_properties(repertoire.cpp PROPERTIES COMPILE_OPTIONS -O0)
