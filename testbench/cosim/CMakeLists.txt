include(${PROJECT_SOURCE_DIR}/firmware/rv32/CrossBuild.cmake)

cmacsim_add_library(testbench/cosim USES cmacsim_profiler)
cmacsim_cross_build(cmacsim_cosim ${PROJECT_SOURCE_DIR}/firmware/rv32/applications)
file(CREATE_LINK ${CMAKE_CURRENT_BINARY_DIR}/cmacsim_cosim_firmware
  ${PROJECT_BINARY_DIR}/lib/cmacsim SYMBOLIC)
