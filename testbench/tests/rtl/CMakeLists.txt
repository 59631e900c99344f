foreach(suite exactness timing planted_bugs tools)
  cmacsim_add_test(rtl_${suite} SOURCES ${suite}_test.cpp LIBRARIES cmacsim_testbench fmt::fmt)
endforeach()
target_compile_definitions(test_rtl_tools PRIVATE CMACSIM_PYTHON="${CMACSIM_PYTHON}")
