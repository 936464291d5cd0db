add_library(weft_process STATIC process.cpp)
target_include_directories(weft_process PUBLIC include)
