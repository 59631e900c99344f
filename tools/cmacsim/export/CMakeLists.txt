cmacsim_add_library(cmacsim/export USES cmacsim_output)
