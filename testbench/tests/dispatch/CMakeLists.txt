cmacsim_add_test(dispatch
  SOURCES cluster_test.cpp dispatch_test.cpp
  LIBRARIES cmacsim_application cmacsim_test_support)
target_compile_definitions(test_dispatch PRIVATE CMACSIM_PYTHON="${CMACSIM_PYTHON}")
