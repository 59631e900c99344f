cmacsim_add_library(tlm USES cmacsim_core cmacsim_systemc PRIVATE fmt::fmt)
cmacsim_export(cmacsim_tlm tlm)
