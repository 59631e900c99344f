# What the program and the tests need, beyond the libraries. The least versions are Debian 12's.
macro(cmacsim_find_at_least package least)
  find_package(${package} REQUIRED NO_MODULE)
  if(${package}_VERSION VERSION_LESS ${least})
    message(FATAL_ERROR "${package} ${${package}_VERSION} is too old. Install ${least} or later.")
  endif()
endmacro()

pkg_check_modules(Elfutils REQUIRED IMPORTED_TARGET libelf libdw)
find_package(Boost 1.74 REQUIRED COMPONENTS unit_test_framework filesystem)
find_package(ICU 72 REQUIRED COMPONENTS uc)
find_package(CLI11 2.1 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(tomlplusplus 3.3 REQUIRED)
find_package(Threads REQUIRED)
# Asked for a version, these two would refuse a later major one.
cmacsim_find_at_least(Eigen3 3.4)
cmacsim_find_at_least(FastFloat 3.9)
find_library(CSV_LIBRARY csv REQUIRED)

# The first python3 on the PATH may not be the one that sees Debian's packages.
find_program(CMACSIM_PYTHON python3 HINTS /usr/bin REQUIRED)
