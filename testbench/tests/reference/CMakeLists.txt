cmacsim_add_test(reference SOURCES lms_test.cpp methods_test.cpp LIBRARIES cmacsim_reference)
