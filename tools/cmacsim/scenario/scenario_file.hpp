// Requests and scenarios as TOML.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "cmacsim/scenario/request.hpp"

namespace cmacsim {

// `file` is a scenario if its name ends in .toml, and otherwise a table. Each of `settings` is a
// KEY=VALUE of --set. Throws InputError.
Request load_request(const std::filesystem::path& file, const std::vector<std::string>& settings);

// The keys in `sections`, and any misses that `request` allows, which a repeat of it would need.
std::string scenario_toml(const Json& sections, const Request& request);

}  // namespace cmacsim
