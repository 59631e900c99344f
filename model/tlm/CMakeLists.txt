cmacsim_add_library(tlm
  SOURCES accelerator.cpp accelerator_model.cpp descriptor_registers.cpp pipeline.cpp
          register_access.cpp scheduler.cpp weight_sram.cpp
  LIBRARIES cmacsim_core cmacsim_systemc)
cmacsim_export(cmacsim_tlm tlm)
