#include "cmacsim/explore/point.hpp"

#include "support/text.hpp"

namespace cmacsim::explore {

Overrides overrides_of(const Settings& settings, const std::string& place) {
  Overrides overrides;
  for (const auto& [key, value] : settings) overrides.push_back({key, Json::parse(value), place});
  return overrides;
}

Settings settings_of(const Scenario& scenario) {
  Settings settings;
  for (const Override& each : overrides_in(scenario_json(scenario)))
    settings[each.key] = json_text(each.value);
  return settings;
}

Json settings_json(const Settings& settings) {
  Json object = Json::object();
  for (const auto& [key, value] : settings) object[key] = Json::parse(value);
  return object;
}

Settings settings_from(const Json& object) {
  Settings settings;
  for (const auto& key : object.items()) settings[key.key()] = json_text(key.value());
  return settings;
}

bool decides_rows(const std::string& key) {
  return starts_with(key, "data.") || starts_with(key, "series.");
}

}  // namespace cmacsim::explore
