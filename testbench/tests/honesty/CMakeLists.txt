cmacsim_add_test(honesty
  SOURCES cells_test.cpp split_test.cpp verdict_test.cpp
  LIBRARIES cmacsim_fixtures fmt::fmt)
