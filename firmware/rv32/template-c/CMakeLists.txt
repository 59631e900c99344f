# Copy this folder to start a project in C with a plant of its own, then:
#   cmake -B build && cmake --build build && cmacsim cosim build/firmware.elf --scenario tank.toml
cmake_minimum_required(VERSION 3.20)
if(NOT CMACSIM_DIR)
  find_program(CMACSIM cmacsim REQUIRED)
  file(REAL_PATH ${CMACSIM} program)
  get_filename_component(CMACSIM_DIR ${program}/../../share/cmacsim ABSOLUTE)
endif()
set(CMAKE_TOOLCHAIN_FILE ${CMACSIM_DIR}/firmware/rv32/toolchain.cmake)
project(tank LANGUAGES C)

include(${CMACSIM_DIR}/firmware/rv32/Firmware.cmake)
cmacsim_add_firmware(firmware main.c)
cmacsim_add_plant(tank tank.c)
