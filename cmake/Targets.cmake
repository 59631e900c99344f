# Lets `target`, and what links it, include this folder's headers as "<prefix>/<header>". The folder
# is reached through a link of its own, so its neighbours stay out of sight.
function(cmacsim_show_headers target scope prefix)
  set(root ${PROJECT_BINARY_DIR}/include/${target})
  get_filename_component(parent ${root}/${prefix} DIRECTORY)
  file(MAKE_DIRECTORY ${parent})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${root}/${prefix} SYMBOLIC)
  target_include_directories(${target} ${scope} $<BUILD_INTERFACE:${root}>)
endfunction()

# The calling folder as the static library cmacsim_<last part of prefix>.
function(cmacsim_add_library prefix)
  cmake_parse_arguments(ARG "" "" "SOURCES;USES;PRIVATE" ${ARGN})
  get_filename_component(name ${prefix} NAME)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp ${ARG_SOURCES})
  add_library(cmacsim_${name} STATIC ${sources})
  cmacsim_show_headers(cmacsim_${name} PUBLIC ${prefix})
  set_property(GLOBAL APPEND PROPERTY CMACSIM_PREFIXES ${prefix})
  target_link_libraries(cmacsim_${name} PUBLIC ${ARG_USES} PRIVATE ${ARG_PRIVATE})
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
  # Tests compile many builds of the RTL, and run each briefly.
  set_tests_properties(${name} PROPERTIES TIMEOUT 900 ENVIRONMENT CMACSIM_RTL_CXXFLAGS=-Og)
  # The longest start first, so that no core is left idle at the end.
  if(name MATCHES "everywhere|formal|exactness|legal_builds|plants|synthesis|target|verify")
    set_tests_properties(${name} PROPERTIES COST 100)
  endif()
endfunction()
