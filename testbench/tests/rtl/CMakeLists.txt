foreach(suite exactness timing packets planted_bugs tools)
  cmacsim_add_test(rtl_${suite} SOURCES ${suite}_test.cpp LIBRARIES cmacsim_testbench fmt::fmt)
endforeach()
cmacsim_add_test(rtl_legal_builds SOURCES legal_builds_test.cpp
  LIBRARIES cmacsim_application cmacsim_test_support)
target_compile_definitions(test_rtl_tools PRIVATE CMACSIM_PYTHON="${CMACSIM_PYTHON}")
