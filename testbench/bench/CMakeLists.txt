add_subdirectory(processor)

foreach(name core accelerator commands)
  add_executable(bench_${name} EXCLUDE_FROM_ALL ${name}_bench.cpp)
  target_link_libraries(bench_${name} PRIVATE cmacsim_random)
endforeach()
add_custom_target(benchmarks DEPENDS bench_core bench_accelerator bench_commands bench_processor)
