cmacsim_add_test(cosim
  SOURCES bench.cpp bounds_test.cpp command_test.cpp diagnosis_test.cpp platform_test.cpp
          profile_test.cpp speed_up_test.cpp tutorial_test.cpp
  LIBRARIES cmacsim_cosim cmacsim_table cmacsim_fixtures)
cmacsim_cross_build(test_cosim ${CMAKE_CURRENT_SOURCE_DIR}/firmware)
