cmacsim_add_test(everywhere SOURCES commands_test.cpp recommendations_test.cpp
  LIBRARIES cmacsim_fixtures fmt::fmt)
