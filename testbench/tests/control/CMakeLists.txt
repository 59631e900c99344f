cmacsim_add_test(control SOURCES control_test.cpp LIBRARIES cmacsim_fixtures)
