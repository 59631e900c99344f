#include "cmacsim/explore/keys.hpp"

#include <set>

#include "cmacsim/key_types.hpp"
#include "cmacsim/report.hpp"
#include "support/suggestion.hpp"
#include "support/text.hpp"

namespace cmacsim::explore {
namespace {

void set_limit(Scenario& scenario, const std::string& key, const Json& value,
               const Origin& origin) {
  std::vector<std::string> known;
  for (const auto& [name, limited] : kLimitedFigures) {
    if (known.emplace_back("limits." + name) != key) continue;
    if (!value.is_number() || !std::isnormal(value.get<double>()) || value < 0) {
      throw keys::WrongValue("a number above 0");
    }
    scenario.explore.limits[limited] = value;
    return;
  }
  throw InputError(fmt::format("{}: there is no key {}. {}", origin.place, in_quotes(key),
                               suggestion(key, known, "docs/explore.md lists the limits.")));
}

// A path comes back absolute, so that it no longer depends on the scenario's folder.
std::string checked_value(const std::string& key, const Json& value, const Origin& origin) {
  Scenario probe;
  set_key(probe, key, value, origin);
  const bool is_path = key == "data.train" || key == "data.test";
  return is_path ? settings_of(probe).at(key) : json_text(value);
}

void set_swept_values(Scenario& scenario, const std::string& key, const Json& list,
                      const Origin& origin) {
  if (!list.is_array() || list.empty() || list.size() > kMostPoints) {
    throw keys::WrongValue("a list of the values to try, as in [1, 2, 4]");
  }
  for (const char* section :
       {"explore.", "limits.", "expect.", "variants.", "charts.", "training.resume"}) {
    if (!starts_with(key, section)) continue;
    throw InputError(origin.place, in_quotes(key) + " cannot be swept", "Take it out of [explore]");
  }
  // A number out of range, among others that are not, makes impossible points and no error.
  std::vector<std::string> values;
  std::set<std::string> seen;
  size_t refused = 0;
  for (const Json& value : list) {
    if (value.is_object()) throw keys::WrongValue("one key for each list");
    std::string text = json_text(value);
    try {
      text = checked_value(key, value, origin);
    } catch (const InputError&) {
      if (!value.is_number() || !std::isfinite(value.get<double>()) || ++refused == list.size()) {
        throw;
      }
    }
    if (seen.insert(text).second) values.push_back(text);
  }
  scenario.explore.values[key] = values;
}

}  // namespace

bool set_sweep_key(Scenario& scenario, const std::string& key, const Json& value,
                   const Origin& origin) {
  constexpr std::string_view kExplore = "explore.";
  if (starts_with(key, "limits.")) {
    set_limit(scenario, key, value, origin);
  } else if (key == "explore.budget") {
    keys::read(value, scenario.explore.budget, {1, kMostPoints});
  } else if (key == "explore.seed") {
    keys::read(value, scenario.explore.seed, {0, UINT32_MAX});
  } else if (starts_with(key, kExplore)) {
    set_swept_values(scenario, key.substr(kExplore.size()), value, origin);
  } else {
    return false;
  }
  scenario.places[key] = origin.place;
  return true;
}

Scenario with_settings(Scenario scenario, const Settings& settings, const std::string& place) {
  for (const auto& [key, value] : settings) set_key(scenario, key, Json::parse(value), {place, {}});
  return scenario;
}

Settings settings_of(const Scenario& scenario) {
  Settings settings;
  const Json sections = scenario_json(scenario);
  for (const auto& section : sections.items()) {
    for (const auto& key : section.value().items()) {
      settings[section.key() + "." + key.key()] = json_text(key.value());
    }
  }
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

Settings data_settings(const Settings& settings) {
  Settings data;
  for (const auto& [key, value] : settings) {
    if (starts_with(key, "data.") || starts_with(key, "series.")) data[key] = value;
  }
  return data;
}

}  // namespace cmacsim::explore
