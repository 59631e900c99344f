cmacsim_add_library(platform SOURCES plants/*.cpp USES cmacsim_firmware cmacsim_gdb cmacsim_tlm)
