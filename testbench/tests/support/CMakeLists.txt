# Link this to run the cmacsim program from a test.
find_package(nlohmann_json REQUIRED)
add_library(cmacsim_test_support INTERFACE)
target_include_directories(cmacsim_test_support INTERFACE ..)
target_link_libraries(cmacsim_test_support INTERFACE cmacsim_testbench nlohmann_json::nlohmann_json)
target_compile_definitions(cmacsim_test_support INTERFACE CMACSIM_PROGRAM="$<TARGET_FILE:cmacsim>")
add_dependencies(cmacsim_test_support cmacsim)
