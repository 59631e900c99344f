cmake_minimum_required(VERSION 3.20)
project(test_firmware LANGUAGES C CXX)

add_subdirectory(${CMACSIM_DIR}/firmware/rv32/template template)
cmacsim_add_firmware(exercises exercises.cpp)
cmacsim_add_firmware(bugs bugs.cpp)

# With picolibc's own start-up code and linker script, which copy .data from a flash image.
foreach(name picolibc picolibc_with_heap)
  add_executable(${name}.elf picolibc.c)
  target_link_options(${name}.elf PRIVATE --crt0=hosted
    -Wl,--defsym=__flash=0x80000000,--defsym=__ram=0x80100000)
endforeach()
target_link_options(picolibc_with_heap.elf PRIVATE -Wl,--undefined=malloc)
