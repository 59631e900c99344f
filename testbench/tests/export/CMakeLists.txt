cmacsim_add_test(export SOURCES export_test.cpp LIBRARIES cmacsim_fixtures fmt::fmt)
