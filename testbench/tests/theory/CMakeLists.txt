cmacsim_add_test(theory
  SOURCES learners_test.cpp scenarios_test.cpp series_test.cpp
  LIBRARIES cmacsim_data cmacsim_fixtures)
