foreach(suite exactness timing packets planted_bugs tools)
  cmacsim_add_test(rtl_${suite} SOURCES ${suite}_test.cpp LIBRARIES cmacsim_random cmacsim_target)
endforeach()
cmacsim_add_test(rtl_legal_builds SOURCES legal_builds_test.cpp
  LIBRARIES cmacsim_tuning cmacsim_fixtures)
