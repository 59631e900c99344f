# What the program and the tests need, beyond the libraries.
pkg_check_modules(Elfutils REQUIRED IMPORTED_TARGET libelf libdw)
find_package(Boost REQUIRED COMPONENTS unit_test_framework filesystem)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(Eigen3 REQUIRED NO_MODULE)
foreach(package CLI11 FastFloat nlohmann_json Threads tomlplusplus)
  find_package(${package} REQUIRED)
endforeach()
find_library(CSV_LIBRARY csv REQUIRED)

# The first python3 on the PATH may not be the one that sees Debian's packages.
find_program(CMACSIM_PYTHON python3 HINTS /usr/bin REQUIRED)
