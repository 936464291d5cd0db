add_library(weft_process STATIC output_file.cpp process.cpp read_file.cpp)
target_include_directories(weft_process PUBLIC include)
