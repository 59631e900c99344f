cmacsim_add_library(reference USES cmacsim_core PRIVATE Eigen3::Eigen)
