cmacsim_add_test(export SOURCES export_test.cpp LIBRARIES cmacsim_test_support fmt::fmt)
