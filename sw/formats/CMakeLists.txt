# The formats that several commands read or write: CSV tables, XML, and line charts.
find_library(LIBCSV csv REQUIRED)

add_library(weft_formats STATIC element.cpp plot.cpp table.cpp)
target_link_libraries(weft_formats PUBLIC fmt::fmt pugixml::pugixml PRIVATE ${LIBCSV})
set_target_properties(weft_formats PROPERTIES UNITY_BUILD ON)
target_compile_options(weft_formats PRIVATE -O1)
