find_package(Eigen3 REQUIRED NO_MODULE)

cmacsim_add_library(reference
  SOURCES analysis.cpp batch.cpp features.cpp kernel.cpp least_squares.cpp lms.cpp method.cpp
          sample_matrix.cpp
  LIBRARIES cmacsim_core)
target_link_libraries(cmacsim_reference PRIVATE Eigen3::Eigen)
