cmacsim_add_test(dispatch
  SOURCES cluster_test.cpp dispatch_test.cpp
  LIBRARIES cmacsim_dispatch cmacsim_fixtures)
