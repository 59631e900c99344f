cmacsim_add_test(layout SOURCES circles_test.cpp include_map.cpp upward_test.cpp
  LIBRARIES cmacsim_support)

# A line for each library: a header of its own, and the folders in which its compiler looks.
get_property(prefixes GLOBAL PROPERTY CMACSIM_PREFIXES)
set(lines "")
foreach(prefix ${prefixes})
  get_filename_component(name ${prefix} NAME)
  get_target_property(folder cmacsim_${name} SOURCE_DIR)
  file(GLOB headers RELATIVE ${folder} ${folder}/*.hpp)
  list(GET headers 0 header)
  string(APPEND lines "${prefix}/${header};$<TARGET_PROPERTY:cmacsim_${name},INCLUDE_DIRECTORIES>\n")
endforeach()
file(GENERATE OUTPUT libraries.txt CONTENT "${lines}")
target_compile_definitions(test_layout PRIVATE CMACSIM_COMPILER="${CMAKE_CXX_COMPILER}"
  CMACSIM_LIBRARIES="${CMAKE_CURRENT_BINARY_DIR}/libraries.txt")
