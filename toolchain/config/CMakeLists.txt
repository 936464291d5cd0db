add_library(weft_config STATIC config.cpp keys.cpp)
target_include_directories(weft_config PUBLIC include)
target_link_libraries(weft_config PRIVATE fmt::fmt tomlplusplus::tomlplusplus weft_paths)
weft_share(presets)
