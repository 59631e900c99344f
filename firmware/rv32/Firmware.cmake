# Include this in a project that is configured with toolchain.cmake.
include_guard(GLOBAL)
enable_language(ASM CXX)

# Objects, not an archive, because nothing refers to the start-up code.
add_library(cmacsim_rv32_runtime OBJECT
  ${CMAKE_CURRENT_LIST_DIR}/start.S
  ${CMAKE_CURRENT_LIST_DIR}/board.cpp
  ${CMAKE_CURRENT_LIST_DIR}/interrupts.cpp
  ${CMAKE_CURRENT_LIST_DIR}/runtime.cpp)
target_include_directories(cmacsim_rv32_runtime PUBLIC ${CMAKE_CURRENT_LIST_DIR}/..
  ${CMAKE_CURRENT_LIST_DIR}/../.. ${CMAKE_CURRENT_LIST_DIR}/../../rtl/generated)
target_compile_features(cmacsim_rv32_runtime PUBLIC cxx_std_17)
target_compile_options(cmacsim_rv32_runtime PUBLIC -Wall -Wextra)
target_link_options(cmacsim_rv32_runtime INTERFACE
  -nostartfiles -T${CMAKE_CURRENT_LIST_DIR}/link.ld)
set_property(TARGET cmacsim_rv32_runtime
  PROPERTY INTERFACE_LINK_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/link.ld)

# Builds <name>.elf from the sources that follow.
function(cmacsim_add_firmware name)
  add_executable(${name} ${ARGN})
  set_target_properties(${name} PROPERTIES SUFFIX .elf)
  target_link_libraries(${name} PRIVATE cmacsim_rv32_runtime)
endfunction()
