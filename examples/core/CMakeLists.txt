cmake_minimum_required(VERSION 3.20)
project(my_learner CXX)

find_package(cmacsim REQUIRED)

add_executable(my_learner main.cpp)
target_link_libraries(my_learner PRIVATE cmacsim::core)
