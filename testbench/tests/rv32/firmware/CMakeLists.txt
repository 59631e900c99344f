cmake_minimum_required(VERSION 3.20)
project(test_firmware LANGUAGES ASM C CXX)

include(${CMACSIM_DIR}/firmware/rv32/Firmware.cmake)

cmacsim_add_firmware(application application.cpp)
cmacsim_add_firmware(stripped application.cpp)
target_link_options(stripped PRIVATE -Wl,--strip-debug)
cmacsim_add_firmware(own_handler own_handler.cpp)

# Linked as a user with no linker script would do it.
add_executable(snippets.elf snippets.S)
target_link_options(snippets.elf PRIVATE
  -nostdlib -Ttext=0x80000000 -Wl,--no-gc-sections,--no-relax)
