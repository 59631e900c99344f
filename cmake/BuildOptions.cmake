option(CMACSIM_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)
option(CMACSIM_FUZZ "Build the libFuzzer targets; needs Clang" OFF)

set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
add_compile_options(-Wall -Wextra)

if(CMACSIM_SANITIZE OR CMACSIM_FUZZ)
  set(CMAKE_CXX_FLAGS_RELEASE "-O1 -g1 -D_GLIBCXX_ASSERTIONS")
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()
if(CMACSIM_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

# Programs find their files as they do when installed. This link leads them to the sources.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/cmacsim ${PROJECT_BINARY_DIR}/lib)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/rtl ${PROJECT_BINARY_DIR}/share/cmacsim/rtl SYMBOLIC)
