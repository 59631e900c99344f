// Reads and writes a scenario by its dotted keys.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "cmacsim/scenario/scenario.hpp"
#include "support/errors.hpp"
#include "support/json.hpp"

namespace cmacsim {

// A value for one key, from a file, the command line, a variant or a sweep.
struct Override {
  std::string key;
  Json value;
  std::string place{};             // for messages: "demo.toml:12"
  std::filesystem::path folder{};  // that a relative path starts from
};
using Overrides = std::vector<Override>;

// Throws InputError for an unknown key or a bad value.
void set_scenario_key(Scenario& scenario, const Override& setting);

// Whether a key has a meaning with that controller. Any has, until the controller is known.
bool suits(const std::string& key, std::optional<Controller> controller);

// `wanted` completes "Use ...".
InputError wrong_value(const Override& setting, const char* wanted);

// By section, the keys that apply to this scenario, or else those that `wanted` picks.
Json scenario_json(Scenario scenario, const std::function<bool(const std::string&)>& wanted = {});

// Each key of such sections.
Overrides overrides_in(const Json& sections, const std::string& place = "");

}  // namespace cmacsim
