find_package(CLI11 REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(nlohmann_json REQUIRED)
find_package(tomlplusplus REQUIRED)

file(GLOB_RECURSE application CONFIGURE_DEPENDS *.cpp)
file(GLOB commands CONFIGURE_DEPENDS main.cpp commands/*.cpp)
list(REMOVE_ITEM application ${commands})

cmacsim_add_library(application
  SOURCES ${application}
  LIBRARIES cmacsim_cosim cmacsim_firmware cmacsim_reference cmacsim_table cmacsim_random
            cmacsim_verification nlohmann_json::nlohmann_json)
target_link_libraries(cmacsim_cli PRIVATE
  Boost::boost Boost::filesystem ICU::uc Threads::Threads tomlplusplus::tomlplusplus)
target_compile_definitions(cmacsim_cli
  PRIVATE CMACSIM_PYTHON="${CMACSIM_PYTHON}"
  PUBLIC CMACSIM_VERSION="${PROJECT_VERSION}")

add_executable(cmacsim ${commands})
target_link_libraries(cmacsim PRIVATE cmacsim_cli CLI11::CLI11)
