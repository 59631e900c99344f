include(${PROJECT_SOURCE_DIR}/firmware/rv32/CrossBuild.cmake)

cmacsim_add_library(cosim
  SOURCES control_loop.cpp diagnosis.cpp firmware_recorder.cpp profile.cpp profiler.cpp ram_image.cpp
          run_firmware.cpp rv32_job.cpp speed_up.cpp
  LIBRARIES cmacsim_rv32_platform cmacsim_testbench)
cmacsim_cross_build(cmacsim_cosim ${PROJECT_SOURCE_DIR}/firmware/rv32/applications)
file(CREATE_LINK ${CMAKE_CURRENT_BINARY_DIR}/cmacsim_cosim_firmware
  ${PROJECT_BINARY_DIR}/lib/cmacsim SYMBOLIC)
