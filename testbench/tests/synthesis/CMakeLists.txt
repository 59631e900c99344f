cmacsim_add_test(synthesis SOURCES synthesis_test.cpp
  LIBRARIES cmacsim_target cmacsim_fixtures)
