cmacsim_add_library(core
  SOURCES cmac.cpp descriptor.cpp hardware.cpp kernels.cpp network.cpp scaling.cpp tables.cpp
  LIBRARIES cmacsim_registers)
target_link_libraries(cmacsim_core PRIVATE PkgConfig::Highway fmt::fmt)
# Highway includes this file once for each instruction set.
set_source_files_properties(kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
cmacsim_export(cmacsim_core core)
