cmacsim_add_library(reference SOURCES lms.cpp LIBRARIES cmacsim_core)
