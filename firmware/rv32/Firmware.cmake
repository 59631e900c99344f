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

# An archive, so that an export's own copy of cmac.cpp can take the place of this one.
add_library(cmacsim_c_interface STATIC
  ${CMAKE_CURRENT_LIST_DIR}/../cmac.cpp ${CMAKE_CURRENT_LIST_DIR}/c_board.cpp)
target_include_directories(cmacsim_c_interface
  PRIVATE $<TARGET_PROPERTY:cmacsim_rv32_runtime,INTERFACE_INCLUDE_DIRECTORIES>)
target_compile_features(cmacsim_c_interface PRIVATE cxx_std_17)

# Builds <name>.elf from the sources that follow.
function(cmacsim_add_firmware name)
  add_executable(${name} ${ARGN})
  set_target_properties(${name} PROPERTIES SUFFIX .elf)
  target_link_libraries(${name} PRIVATE cmacsim_rv32_runtime cmacsim_c_interface)
endfunction()

# Builds the plant <name>.so for this computer, from the C sources that follow.
function(cmacsim_add_plant name)
  find_program(CMACSIM_HOST_CC NAMES cc gcc clang REQUIRED)
  add_custom_command(OUTPUT ${name}.so
    COMMAND ${CMACSIM_HOST_CC} -O2 -g -Wall -shared -fPIC -I${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../..
      ${ARGN} -lm -o ${CMAKE_CURRENT_BINARY_DIR}/${name}.so
    DEPENDS ${ARGN}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    VERBATIM)
  add_custom_target(${name}_plant ALL DEPENDS ${name}.so)
endfunction()
