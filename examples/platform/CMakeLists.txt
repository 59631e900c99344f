cmake_minimum_required(VERSION 3.20)
project(my_platform CXX)

set(CMACSIM_GIT "" CACHE STRING "A git URL to build cmacsim from; empty uses an installed one")
if(CMACSIM_GIT)
  include(FetchContent)
  FetchContent_Declare(cmacsim GIT_REPOSITORY ${CMACSIM_GIT} GIT_TAG HEAD)
  FetchContent_MakeAvailable(cmacsim)
else()
  find_package(cmacsim REQUIRED COMPONENTS tlm)
endif()

add_executable(my_platform main.cpp)
target_link_libraries(my_platform PRIVATE cmacsim::tlm cmacsim::driver)
