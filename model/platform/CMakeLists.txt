cmacsim_add_library(platform SOURCES plants/*.cpp USES cmacsim_firmware cmacsim_rv32 cmacsim_tlm)
