add_library(cmacsim_firmware INTERFACE)
target_include_directories(cmacsim_firmware INTERFACE
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/..>)
target_link_libraries(cmacsim_firmware INTERFACE cmacsim_registers)
cmacsim_export(cmacsim_firmware driver)
