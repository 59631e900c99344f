# What the program and the tests need, beyond the libraries.
pkg_check_modules(Elfutils REQUIRED IMPORTED_TARGET libelf libdw)
find_package(Boost REQUIRED COMPONENTS unit_test_framework filesystem)
find_package(Threads REQUIRED)

# The first python3 on the PATH may not be the one that sees Debian's packages.
find_program(CMACSIM_PYTHON python3 HINTS /usr/bin REQUIRED)
