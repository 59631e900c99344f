cmacsim_add_test(verify SOURCES cases_test.cpp command_test.cpp coverage_test.cpp mutation_test.cpp
  LIBRARIES cmacsim_fixtures cmacsim_verification)
