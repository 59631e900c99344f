cmacsim_add_library(cmacsim/tuning USES cmacsim_network)
