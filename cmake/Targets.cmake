# A static library whose headers are included as "<folder>/<header>".
function(cmacsim_add_library name)
  cmake_parse_arguments(ARG "" "" "SOURCES;LIBRARIES" ${ARGN})
  add_library(cmacsim_${name} STATIC ${ARG_SOURCES})
  target_include_directories(cmacsim_${name} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/..>)
  target_link_libraries(cmacsim_${name} PUBLIC ${ARG_LIBRARIES})
endfunction()

# Offers a library to other projects as cmacsim::<name>.
function(cmacsim_export target name)
  add_library(cmacsim::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  target_compile_features(${target} INTERFACE cxx_std_17)
endfunction()

# One Boost.Test program, from the sources of the calling folder.
function(cmacsim_add_test name)
  cmake_parse_arguments(ARG "" "" "SOURCES;LIBRARIES" ${ARGN})
  add_executable(test_${name} ${ARG_SOURCES})
  set_target_properties(test_${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests EXCLUDE_FROM_ALL ON)
  target_link_libraries(test_${name} PRIVATE cmacsim_test_main ${ARG_LIBRARIES})
  add_dependencies(tests test_${name})
  add_test(NAME ${name} COMMAND test_${name})
  set_tests_properties(${name} PROPERTIES TIMEOUT 900)
endfunction()
