include_guard()
include(ExternalProject)

# From the host's build: cross-compiles the firmware project in `folder` before `target`, and
# tells `target` where the ELF files are with the macro CMACSIM_FIRMWARE_DIR. Any further
# arguments go to the firmware's cmake.
function(cmacsim_cross_build target folder)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${target}_firmware)
  ExternalProject_Add(${target}_firmware
    SOURCE_DIR ${folder}
    BINARY_DIR ${output}
    CMAKE_ARGS -DCMAKE_TOOLCHAIN_FILE=${CMAKE_CURRENT_FUNCTION_LIST_DIR}/toolchain.cmake
      -DCMACSIM_DIR=${PROJECT_SOURCE_DIR} --no-warn-unused-cli ${ARGN}
    INSTALL_COMMAND ""
    BUILD_ALWAYS ON
    EXCLUDE_FROM_ALL ON)
  add_dependencies(${target} ${target}_firmware)
  target_compile_definitions(${target} PRIVATE CMACSIM_FIRMWARE_DIR="${output}")
endfunction()
