cmacsim_add_test(names SOURCES names_test.cpp LIBRARIES cmacsim_fixtures)
