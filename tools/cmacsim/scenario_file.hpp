// Scenarios as TOML.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "cmacsim/scenario.hpp"

namespace cmacsim {

// `file` is a scenario (.toml) or a bare table, and each setting is "section.key=VALUE".
// Throws InputError.
Scenario load_scenario(const std::filesystem::path& file,
                       const std::vector<std::string>& settings = {});

// Text that load_scenario() reads back as the same scenario, without its expectations.
std::string scenario_toml(const Scenario& scenario);

}  // namespace cmacsim
