if(TARGET cmacsim_python)
  add_test(NAME python COMMAND ${CMACSIM_PYTHON} -B -m pytest -q -p no:cacheprovider
    ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(python PROPERTIES TIMEOUT 900
    ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/python;CMACSIM_RTL_CXXFLAGS=-Og")
endif()
