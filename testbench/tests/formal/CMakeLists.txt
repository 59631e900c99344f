cmacsim_add_test(formal SOURCES formal_test.cpp LIBRARIES cmacsim_random fmt::fmt)
