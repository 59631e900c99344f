cmake_minimum_required(VERSION 3.20)
project(test_firmware LANGUAGES C CXX)

add_subdirectory(${CMACSIM_DIR}/firmware/rv32/template template)
cmacsim_add_firmware(exercises exercises.cpp)
cmacsim_add_firmware(bugs bugs.cpp)
