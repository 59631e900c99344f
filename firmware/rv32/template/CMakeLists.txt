# Copy this folder to start your own firmware, then:
#   cmake -B build -DCMACSIM_DIR=/path/to/cmacsim && cmake --build build
cmake_minimum_required(VERSION 3.20)
set(CMACSIM_DIR ${CMAKE_CURRENT_SOURCE_DIR}/../../.. CACHE PATH "The root of cmacsim's sources")
set(CMAKE_TOOLCHAIN_FILE ${CMACSIM_DIR}/firmware/rv32/toolchain.cmake)
project(firmware LANGUAGES C CXX)

include(${CMACSIM_DIR}/firmware/rv32/Firmware.cmake)
cmacsim_add_firmware(firmware main.cpp)
