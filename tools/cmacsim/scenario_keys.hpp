// Reads and writes a scenario by its dotted keys.
#pragma once

#include <filesystem>
#include <string>

#include "cmacsim/scenario.hpp"
#include "support/json.hpp"

namespace cmacsim {

struct Origin {
  std::string place;             // for messages
  std::filesystem::path folder;  // that relative paths start from
};

// An object sets each key below `key`. Throws InputError for an unknown key or a bad value.
void set_key(Scenario& scenario, const std::string& key, const Json& value, const Origin& origin);

// Every key that has a value, by section.
Json scenario_json(Scenario scenario);

}  // namespace cmacsim
