cmacsim_add_library(tlm USES cmacsim_core cmacsim_systemc PRIVATE fmt::fmt)
# In sight of this observer, GCC takes it for the one in use, which slows the model for others.
set_source_files_properties(waveform.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
cmacsim_export(cmacsim_tlm tlm)
