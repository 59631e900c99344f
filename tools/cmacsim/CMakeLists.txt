find_package(CLI11 REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(nlohmann_json REQUIRED)
find_package(tomlplusplus REQUIRED)

cmacsim_add_library(application
  SOURCES dataset.cpp evaluate.cpp expectations.cpp findings.cpp generators.cpp learner.cpp output_folder.cpp
          progress.cpp report.cpp resolve.cpp results_json.cpp run_files.cpp scaled_network.cpp
          scenario_file.cpp scenario_keys.cpp suggestion.cpp summary.cpp tuning.cpp validation.cpp
          result_files.cpp weights_file.cpp
          calibration.cpp estimator.cpp estimator_terms.cpp synthesis_json.cpp
          extra_tables.cpp free_run.cpp grid.cpp inspection.cpp lag_search.cpp methods.cpp
          sample_order.cpp series.cpp study.cpp study_keys.cpp
          processors.cpp profile_files.cpp profile_json.cpp
          composite/comparison.cpp composite/composite.cpp composite/composite_learner.cpp
          composite/find_grid.cpp composite/initial_weights.cpp composite/pairing.cpp
          composite/resolve_variant.cpp composite/variant_search.cpp
          control/control_results.cpp control/control_setup.cpp
  LIBRARIES cmacsim_cosim cmacsim_firmware cmacsim_reference cmacsim_table cmacsim_testbench
            nlohmann_json::nlohmann_json)
target_link_libraries(cmacsim_application PRIVATE
  Boost::boost ICU::uc Threads::Threads tomlplusplus::tomlplusplus)
target_compile_definitions(cmacsim_application PRIVATE CMACSIM_PYTHON="${CMACSIM_PYTHON}")

add_executable(cmacsim main.cpp commands/common_options.cpp commands/predict.cpp commands/run.cpp
  commands/scenarios.cpp)
target_sources(cmacsim PRIVATE commands/calibrate.cpp commands/inspect.cpp commands/synth.cpp)
target_sources(cmacsim PRIVATE commands/export.cpp)
target_sources(cmacsim_application PRIVATE
  export/contents.cpp export/datasheet_values.cpp export/firmware_values.cpp export/text.cpp
  export/vectors.cpp)
target_sources(cmacsim PRIVATE commands/cosim.cpp commands/publish.cpp commands/run_control.cpp)
target_link_libraries(cmacsim PRIVATE cmacsim_application CLI11::CLI11)

target_sources(cmacsim_application PRIVATE
  dispatch/dask_dispatcher.cpp dispatch/local_dispatcher.cpp
  explore/adapt.cpp explore/bench.cpp explore/journal.cpp explore/keys.cpp explore/measure.cpp
  explore/outcome_files.cpp explore/outcome_summary.cpp explore/recommend.cpp explore/search.cpp
  explore/selection.cpp explore/space.cpp explore/sweep.cpp explore/sweep_progress.cpp)
target_link_libraries(cmacsim_application PRIVATE Boost::filesystem)
target_compile_definitions(cmacsim_application PUBLIC CMACSIM_VERSION="${PROJECT_VERSION}")
target_sources(cmacsim PRIVATE commands/explore.cpp commands/worker.cpp)

target_sources(cmacsim_application PRIVATE
  verify/coverage_json.cpp verify/gathering.cpp verify/service.cpp)
target_link_libraries(cmacsim_application PUBLIC cmacsim_verification)
target_sources(cmacsim PRIVATE commands/verify.cpp)
