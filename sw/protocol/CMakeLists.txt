add_library(weft_protocol STATIC protocol.cpp)
target_include_directories(weft_protocol PUBLIC include)
