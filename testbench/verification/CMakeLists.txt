cmacsim_add_library(verification
  SOURCES builds.cpp case_name.cpp code_coverage.cpp regression.cpp shrink.cpp
  LIBRARIES cmacsim_testbench)
target_link_libraries(cmacsim_verification PRIVATE Boost::boost fmt::fmt)
