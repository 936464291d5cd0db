foreach(folder paths process isa config as dis sched cc random)
  add_subdirectory(${folder})
endforeach()
