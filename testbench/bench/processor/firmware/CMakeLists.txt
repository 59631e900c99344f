cmake_minimum_required(VERSION 3.20)
project(benchmark_firmware LANGUAGES ASM)

add_executable(workloads.elf workloads.S)
target_link_options(workloads.elf PRIVATE
  -nostdlib -Ttext=0x80000000 -Wl,--no-gc-sections,--no-relax)
