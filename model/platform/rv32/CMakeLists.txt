cmacsim_add_library(rv32
  SOURCES
    call_chain.cpp code_cache.cpp csr_file.cpp decode.cpp decode_compressed.cpp elf_file.cpp
    execute.cpp gdb_connection.cpp gdb_registers.cpp gdb_server.cpp gdb_session.cpp
    memory_access.cpp processor.cpp source_map.cpp timing.cpp trap.cpp
  LIBRARIES fmt::fmt PkgConfig::Elfutils)

# GCC would load the two counters as one vector just after storing them apart. That stalls the host
# on every device access.
target_compile_options(cmacsim_rv32 PRIVATE -fno-tree-slp-vectorize)
