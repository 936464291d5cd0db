foreach(folder protocol monitor runtime languages driver debug kernels call bench fuzz sweep
               classics cli examples)
  add_subdirectory(${folder})
endforeach()
