cmacsim_add_test(target SOURCES cells_test.cpp drop_in_test.cpp limits_test.cpp
  LIBRARIES cmacsim_target cmacsim_fixtures Boost::filesystem)
