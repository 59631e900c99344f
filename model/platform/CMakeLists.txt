cmacsim_add_library(platform
  SOURCES bus.cpp dma.cpp host_cpu.cpp platform.cpp
  LIBRARIES cmacsim_tlm cmacsim_firmware)

cmacsim_add_library(rv32_platform
  SOURCES rv32_cpu.cpp rv32_cpu_access.cpp timer.cpp
          plant_device.cpp plants/crank.cpp plants/two_link_arm.cpp
  LIBRARIES cmacsim_platform cmacsim_rv32)
