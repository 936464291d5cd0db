foreach(folder process monitor runtime driver cli examples)
  add_subdirectory(${folder})
endforeach()
