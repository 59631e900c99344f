cmacsim_add_test(synthesis SOURCES synthesis_test.cpp
  LIBRARIES cmacsim_calibrate cmacsim_fixtures)
