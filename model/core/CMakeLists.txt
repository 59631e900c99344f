cmacsim_add_library(core USES cmacsim_firmware PRIVATE PkgConfig::Highway fmt::fmt)
# Highway includes these files once for each instruction set.
set_source_files_properties(datapath.cpp kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_OPTIONS "-O3;-ffp-contract=off;-fno-trapping-math")
cmacsim_export(cmacsim_core core)
