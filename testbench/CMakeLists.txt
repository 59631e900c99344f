cmacsim_add_library(testbench
  SOURCES cleanup.cpp event_channel.cpp job.cpp job_image.cpp job_monitor.cpp rtl_accelerator.cpp
          phase_counter.cpp rtl_cache.cpp rtl_sources.cpp
          random_design.cpp scoreboard.cpp simulation.cpp stimulus.cpp
          stimulus/axi_manager.cpp stimulus/command_actions.cpp stimulus/exchange.cpp
          stimulus/functional_coverage.cpp stimulus/pin_monitor.cpp stimulus/protocol_checker.cpp
          stimulus/random_network.cpp stimulus/random_software.cpp stimulus/register_actions.cpp
          stimulus/stream_actions.cpp
          synthesis.cpp tool_runner.cpp
  LIBRARIES cmacsim_platform)
target_link_libraries(cmacsim_testbench
  PRIVATE fmt::fmt Boost::filesystem Threads::Threads ${CMAKE_DL_LIBS})
set_source_files_properties(rtl_cache.cpp PROPERTIES COMPILE_DEFINITIONS
  "CMACSIM_SYSTEMC_INCLUDE=\"${SystemC_INCLUDEDIR}\";CMACSIM_SYSTEMC_LIBDIR=\"${SystemC_LIBDIR}\"")
add_subdirectory(verification)
