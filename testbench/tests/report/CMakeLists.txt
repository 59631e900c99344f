cmacsim_add_test(report SOURCES report_test.cpp)
target_compile_definitions(test_report PRIVATE CMACSIM_PYTHON="${CMACSIM_PYTHON}")
