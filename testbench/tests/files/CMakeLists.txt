cmacsim_add_test(files
  SOURCES cache_test.cpp odd_paths_test.cpp signal_test.cpp users_files_test.cpp
  LIBRARIES cmacsim_table cmacsim_fixtures)
