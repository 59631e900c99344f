cmacsim_add_test(synthesis SOURCES synthesis_test.cpp
  LIBRARIES cmacsim_application cmacsim_test_support)
