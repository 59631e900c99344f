cmake_minimum_required(VERSION 3.20)
project(integration CXX)

find_package(cmacsim REQUIRED COMPONENTS kit)
add_executable(integration main.cpp)
target_link_libraries(integration PRIVATE cmacsim::kit)
