cmacsim_add_test(explore
  SOURCES repeatability_test.cpp selection_test.cpp sweep_test.cpp
  LIBRARIES cmacsim_explore cmacsim_fixtures Boost::filesystem)
