add_custom_target(tests)

# GCC takes each source of a unity build for a header, and warns of its fixtures.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
# Tests spend their time in the libraries and the tools, so optimising them only slows the build.
add_compile_options(-O0)

add_library(cmacsim_test_main STATIC EXCLUDE_FROM_ALL main.cpp)
target_include_directories(cmacsim_test_main PUBLIC .)
target_link_libraries(cmacsim_test_main PUBLIC Boost::unit_test_framework)
target_compile_definitions(cmacsim_test_main PUBLIC CMACSIM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# Each subfolder is one suite.
file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite ${suites})
  get_filename_component(folder ${suite} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
