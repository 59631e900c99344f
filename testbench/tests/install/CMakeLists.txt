cmacsim_add_test(install SOURCES install_test.cpp LIBRARIES cmacsim_fixtures)
target_compile_definitions(test_install PRIVATE CMACSIM_BINARY_DIR="${PROJECT_BINARY_DIR}")
