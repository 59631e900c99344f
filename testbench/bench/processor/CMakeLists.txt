include(${PROJECT_SOURCE_DIR}/firmware/rv32/CrossBuild.cmake)

add_executable(bench_processor EXCLUDE_FROM_ALL main.cpp)
target_include_directories(bench_processor PRIVATE ${PROJECT_SOURCE_DIR}/testbench/tests)
target_link_libraries(bench_processor PRIVATE cmacsim_firmware cmacsim_rv32 unicorn)
cmacsim_cross_build(bench_processor ${CMAKE_CURRENT_SOURCE_DIR}/firmware)
