include(${PROJECT_SOURCE_DIR}/firmware/rv32/CrossBuild.cmake)

cmacsim_add_test(rv32
  SOURCES
    board.cpp cores_test.cpp elf_test.cpp firmware_test.cpp gdb_test.cpp memory_test.cpp
    oracle_test.cpp random_program.cpp timing_test.cpp trap_test.cpp
  LIBRARIES cmacsim_firmware cmacsim_gdb unicorn Threads::Threads)
cmacsim_cross_build(test_rv32 ${CMAKE_CURRENT_SOURCE_DIR}/firmware)
