add_custom_target(tests)

add_library(cmacsim_test_main STATIC EXCLUDE_FROM_ALL main.cpp)
target_link_libraries(cmacsim_test_main PUBLIC Boost::unit_test_framework)
target_compile_definitions(cmacsim_test_main PUBLIC CMACSIM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# Each subfolder is one suite.
file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite ${suites})
  get_filename_component(folder ${suite} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
