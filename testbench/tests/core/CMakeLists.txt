cmacsim_add_test(core
  SOURCES addressing_test.cpp batch_test.cpp learning_test.cpp settings_test.cpp
  LIBRARIES cmacsim_random PkgConfig::Highway)
