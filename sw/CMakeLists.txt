foreach(folder protocol monitor runtime languages driver formats jobs debug kernels call bench
               fuzz sweep classics cli examples)
  add_subdirectory(${folder})
endforeach()
