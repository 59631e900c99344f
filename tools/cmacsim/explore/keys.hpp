// The keys of [explore] and [limits], and a point's settings as scenario keys.
#pragma once

#include "cmacsim/explore/point.hpp"
#include "cmacsim/scenario_keys.hpp"

namespace cmacsim::explore {

// Past this, the points and their report would not fit an ordinary machine.
constexpr size_t kMostPoints = 100'000;

// False if `key` is in neither section. Throws InputError and keys::WrongValue.
bool set_sweep_key(Scenario& scenario, const std::string& key, const Json& value,
                   const Origin& origin);

// Throws InputError.
Scenario with_settings(Scenario scenario, const Settings& settings, const std::string& place);

// Every key that has a value.
Settings settings_of(const Scenario& scenario);

Json settings_json(const Settings& settings);
Settings settings_from(const Json& object);

// Those that say which rows there are.
Settings data_settings(const Settings& settings);

}  // namespace cmacsim::explore
