option(CMACSIM_SANITIZE "With Clang: address and undefined-behaviour sanitizers, and fuzzers" OFF)

set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
add_compile_options(-Wall -Wextra)
# The libraries also go into the Python module and the integrator's kit.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_compile_options(-fno-semantic-interposition)

if(CMACSIM_SANITIZE)
  set(CMAKE_CXX_FLAGS_RELEASE "-O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS")
  add_compile_options(-fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all)
  # SystemC asks for an sc_main, so it must drop out of programs that do not use it.
  add_link_options(-fsanitize=address,undefined LINKER:--as-needed)
endif()

# Programs find their files as they do when installed. These links lead them to the sources.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/cmacsim ${PROJECT_BINARY_DIR}/lib)
foreach(folder firmware rtl)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/share/cmacsim/${folder} SYMBOLIC)
endforeach()
