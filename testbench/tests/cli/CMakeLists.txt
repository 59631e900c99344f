cmacsim_add_test(cli
  SOURCES bad_input_test.cpp files_test.cpp run_test.cpp weights_test.cpp
  LIBRARIES cmacsim_table cmacsim_fixtures)
