cmacsim_add_library(platform SOURCES plants/*.cpp USES cmacsim_firmware cmacsim_gdb cmacsim_tlm
  PRIVATE ${CMAKE_DL_LIBS})
# Apart from the rest, so that a program which wants only a plant needs no SystemC.
set_target_properties(cmacsim_platform PROPERTIES UNITY_BUILD_MODE GROUP)
file(GLOB devices *.cpp)
file(GLOB plants plants/*.cpp)
set_source_files_properties(${devices} PROPERTIES UNITY_GROUP devices)
set_source_files_properties(${plants} PROPERTIES UNITY_GROUP plants)
