cmacsim_add_library(cmacsim/data USES cmacsim_scenario)
