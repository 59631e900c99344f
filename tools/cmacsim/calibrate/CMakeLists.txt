cmacsim_add_library(cmacsim/calibrate USES cmacsim_experiment PRIVATE Eigen3::Eigen)
