# Makes the target cmacsim_systemc, or says why not in CMACSIM_SYSTEMC_PROBLEM.
find_package(PkgConfig REQUIRED)
pkg_check_modules(SystemC QUIET IMPORTED_TARGET GLOBAL systemc>=2.3.4)
set(CMACSIM_SYSTEMC_PROBLEM "")
if(NOT SystemC_FOUND)
  set(CMACSIM_SYSTEMC_PROBLEM
    "SystemC 2.3.4 or later was not found. Install libsystemc-dev, or put its systemc.pc on PKG_CONFIG_PATH.")
  return()
endif()

pkg_get_variable(SystemC_LIBDIR systemc libarchdir)

# SystemC links only if its headers are told the C++ standard that the library was built for. With
# this definition a program may itself use a later one.
if(NOT TARGET cmacsim_systemc)
  add_library(cmacsim_systemc INTERFACE IMPORTED GLOBAL)
  target_link_libraries(cmacsim_systemc INTERFACE PkgConfig::SystemC)
  target_compile_definitions(cmacsim_systemc INTERFACE SC_CPLUSPLUS=201703L)
  target_compile_features(cmacsim_systemc INTERFACE cxx_std_17)
endif()

if(NOT CMACSIM_SYSTEMC_LINKS)
  set(probe ${CMAKE_BINARY_DIR}/CMakeFiles/systemc_probe)
  file(WRITE ${probe}.cpp "#include <systemc>\nint sc_main(int, char*[]) { return 0; }\n")
  try_compile(CMACSIM_SYSTEMC_LINKS ${probe} ${probe}.cpp
    CXX_STANDARD 17 LINK_LIBRARIES PkgConfig::SystemC)
endif()
if(NOT CMACSIM_SYSTEMC_LINKS)
  string(CONCAT CMACSIM_SYSTEMC_PROBLEM
    "The SystemC in ${SystemC_LIBDIR} does not link as C++17, most likely because it was built for "
    "another C++ standard. Rebuild it with -DCMAKE_CXX_STANDARD=17, or use Debian's libsystemc-dev.")
endif()
