add_executable(weft-skew-search EXCLUDE_FROM_ALL skew_search.cpp)
target_link_libraries(weft-skew-search PRIVATE fmt::fmt)
