foreach(folder rtl_backend harness profiler cosim random verification bench)
  add_subdirectory(${folder})
endforeach()
