add_library(cmacsim_registers INTERFACE)
target_include_directories(cmacsim_registers INTERFACE
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/generated>)
cmacsim_export(cmacsim_registers registers)
