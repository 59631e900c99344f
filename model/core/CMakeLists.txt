cmacsim_add_library(core USES cmacsim_firmware PRIVATE PkgConfig::Highway fmt::fmt)
# Highway includes this file once for each instruction set.
set_source_files_properties(kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_OPTIONS -O3)
cmacsim_export(cmacsim_core core)
