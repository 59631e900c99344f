# A folder may use only those before it.
foreach(folder scenario data network tuning kit cells target measure experiment output dispatch explore
    export calibrate verify cli)
  add_subdirectory(${folder})
endforeach()

add_executable(cmacsim main.cpp)
target_link_libraries(cmacsim PRIVATE cmacsim_cli CLI11::CLI11)
