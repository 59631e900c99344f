# The program finds its files relative to itself, so an installed tree can be moved.
install(TARGETS cmacsim DESTINATION bin)
install(DIRECTORY rtl firmware scenarios examples DESTINATION share/cmacsim
  USE_SOURCE_PERMISSIONS PATTERN build EXCLUDE)
install(DIRECTORY testbench/rtl_backend/verilated DESTINATION share/cmacsim/testbench/rtl_backend)
install(FILES testbench/verification/exclusions.json
  DESTINATION share/cmacsim/testbench/verification)
install(DIRECTORY tools/ DESTINATION share/cmacsim/tools
  REGEX "/tools/(cmacsim|python|table)$|__pycache__" EXCLUDE)
file(READ_SYMLINK ${PROJECT_BINARY_DIR}/lib/cmacsim applications)
install(DIRECTORY ${applications}/ DESTINATION lib/cmacsim
  FILES_MATCHING PATTERN *.elf PATTERN CMakeFiles EXCLUDE)
install(FILES docs/registers.md DESTINATION share/cmacsim/docs)  # for cmacsim export
install(DIRECTORY docs DESTINATION share/doc/cmacsim)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION share/doc/cmacsim)

install(TARGETS cmacsim_core cmacsim_registers cmacsim_firmware EXPORT core
  DESTINATION lib INCLUDES DESTINATION include/cmacsim)
install(TARGETS cmacsim_tlm EXPORT tlm DESTINATION lib)
install(DIRECTORY model/core model/tlm DESTINATION include/cmacsim FILES_MATCHING PATTERN *.hpp)
install(FILES rtl/generated/cmac_registers.hpp rtl/generated/cmac_registers.h DESTINATION include/cmacsim)
install(FILES firmware/driver.hpp firmware/memory_map.hpp firmware/scaling.hpp firmware/classes.hpp
  firmware/cmacsim_plant.h DESTINATION include/cmacsim/firmware)
install(TARGETS cmacsim_kit_shared EXPORT kit DESTINATION lib)
install(FILES tools/cmacsim/kit/kit.hpp tools/cmacsim/kit/trained.hpp
  DESTINATION include/cmacsim/cmacsim/kit)
install(FILES model/platform/dma.hpp model/platform/ram.hpp model/platform/word_device.hpp
  DESTINATION include/cmacsim/platform)
foreach(set core tlm kit)
  install(EXPORT ${set} NAMESPACE cmacsim:: DESTINATION lib/cmake/cmacsim)
endforeach()
include(CMakePackageConfigHelpers)
write_basic_package_version_file(cmacsimConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/cmacsimConfig.cmake cmake/SystemC.cmake
  ${PROJECT_BINARY_DIR}/cmacsimConfigVersion.cmake DESTINATION lib/cmake/cmacsim)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The cmacsim developers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Cycle-exact model and RTL of a CMAC neural network accelerator")
set(CPACK_PACKAGE_DESCRIPTION "Explores architectures, co-verifies firmware and profiles latency.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION electronics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS
  "g++, make, python3-jinja2, python3-matplotlib, python3-sklearn, verilator, liblz4-dev, zlib1g-dev, yosys, nextpnr-ice40, opensta, qflow-tech-osu018")
string(JOIN ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS
  cmake pkg-config libfmt-dev libhwy-dev libsystemc-dev iverilog python3-distributed
  gcc-riscv64-unknown-elf picolibc-riscv64-unknown-elf gdb-multiarch)
include(CPack)
