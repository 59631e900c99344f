cmacsim_add_library(rv32 USES cmacsim_support PkgConfig::Elfutils)

# GCC would load the two counters as one vector just after storing them apart. That stalls the host
# on every device access.
target_compile_options(cmacsim_rv32 PRIVATE -fno-tree-slp-vectorize)
