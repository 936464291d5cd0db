# What the RTL's meshes and the model's share, the model's networks, and the rest of its mesh.
add_library(weft_mesh STATIC mesh.cpp)
target_link_libraries(weft_mesh PUBLIC weft_platform)

add_library(weft_network STATIC network.cpp)
target_link_libraries(weft_network PRIVATE weft_protocol)

add_library(weft_model_mesh STATIC dma.cpp model_mesh.cpp node.cpp target.cpp)
target_link_libraries(weft_model_mesh PUBLIC weft_mesh weft_network)
