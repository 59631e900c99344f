cmacsim_add_test(dispatch
  SOURCES cluster_test.cpp dispatch_test.cpp
  LIBRARIES cmacsim_cli cmacsim_fixtures)
target_compile_definitions(test_dispatch PRIVATE CMACSIM_PYTHON="${CMACSIM_PYTHON}")
