cmacsim_add_library(gdb USES cmacsim_rv32)
