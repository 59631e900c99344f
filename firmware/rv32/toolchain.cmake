# For Debian's gcc-riscv64-unknown-elf and picolibc-riscv64-unknown-elf.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR riscv32)
set(CMAKE_C_COMPILER riscv64-unknown-elf-gcc)
# The g++ driver would link a C++ library, and there is none.
set(CMAKE_CXX_COMPILER riscv64-unknown-elf-gcc)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)

# In version 2.2 of the ISA, "i" includes Zicsr and Zifencei. If -march names them, GCC 12 finds
# no matching library and links the 64-bit one.
set(rv32_flags "-misa-spec=2.2 -march=rv32imc -mabi=ilp32")
set(CMAKE_ASM_FLAGS_INIT "${rv32_flags}")
set(CMAKE_C_FLAGS_INIT "${rv32_flags} --specs=picolibc.specs -ffunction-sections -fdata-sections")
set(CMAKE_CXX_FLAGS_INIT
  "${CMAKE_C_FLAGS_INIT} -fno-exceptions -fno-rtti -fno-threadsafe-statics -fno-use-cxa-atexit")

# Optimised, with the debug information that reports need to name source lines.
set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "Build type")
