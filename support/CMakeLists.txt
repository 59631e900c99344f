cmacsim_add_library(support
  USES Boost::boost fmt::fmt nlohmann_json::nlohmann_json Threads::Threads
  PRIVATE Boost::filesystem ICU::uc)
target_compile_definitions(cmacsim_support
  PUBLIC CMACSIM_VERSION="${PROJECT_VERSION}" CMACSIM_PYTHON="${CMACSIM_PYTHON}")
