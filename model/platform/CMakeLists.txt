cmacsim_add_library(platform SOURCES plants/*.cpp USES cmacsim_firmware cmacsim_gdb cmacsim_tlm)
# Apart from the rest, so that a program which wants only a plant needs no SystemC.
file(GLOB plants plants/*.cpp)
set_source_files_properties(${plants} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
