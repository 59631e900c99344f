# The firmware that comes with cmacsim. testbench::built_firmware(name) finds <name>.elf.
cmake_minimum_required(VERSION 3.20)
project(applications LANGUAGES C CXX)
include(../Firmware.cmake)

cmacsim_add_firmware(control control.cpp)
cmacsim_add_firmware(sarsa sarsa.c)
cmacsim_add_firmware(speed_up speed_up.cpp)
cmacsim_add_firmware(train_and_test train_and_test.cpp)
