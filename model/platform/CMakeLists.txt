cmacsim_add_library(platform
  SOURCES bus.cpp dma.cpp host_cpu.cpp platform.cpp
  LIBRARIES cmacsim_tlm cmacsim_firmware)
