cmacsim_add_test(properties SOURCES splits_test.cpp weights_file_test.cpp
  LIBRARIES cmacsim_random cmacsim_tuning)
