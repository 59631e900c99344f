#include "cmacsim/scenario/sweep_section.hpp"

#include <set>

#include "cmacsim/scenario/key_types.hpp"
#include "support/text.hpp"

namespace cmacsim {
namespace {

// A path comes back absolute, so that it no longer depends on the scenario's folder.
std::string checked_value(const Override& setting) {
  Scenario probe;
  set_scenario_key(probe, setting);
  const bool is_path = setting.key == "data.train" || setting.key == "data.test";
  return json_text(is_path ? scenario_json(probe)["data"].front() : setting.value);
}

std::vector<std::string> swept_values(const Override& list) {
  if (!list.value.is_array() || list.value.empty() || list.value.size() > kMostPoints) {
    throw keys::WrongValue("a list of the values to try, as in [1, 2, 4]");
  }
  for (const char* section :
       {"explore.", "limits.", "expect.", "variants.", "charts.", "training.resume"}) {
    if (!starts_with(list.key, section)) continue;
    throw InputError(list.place, in_quotes(list.key) + " cannot be swept",
                     "Take it out of [explore]");
  }
  // A number out of range, among others that are not, makes impossible points and no error.
  std::vector<std::string> values;
  std::set<std::string> seen;
  size_t refused = 0;
  for (const Json& value : list.value) {
    if (value.is_object()) throw keys::WrongValue("one key for each list");
    std::string text = json_text(value);
    try {
      text = checked_value({list.key, value, list.place, list.folder});
    } catch (const InputError&) {
      const bool is_number = value.is_number() && std::isfinite(value.get<double>());
      if (!is_number || ++refused == list.value.size()) throw;
    }
    if (seen.insert(text).second) values.push_back(text);
  }
  return values;
}

keys::Key limit_key(const std::string& name, const std::string& figure,
                    std::map<std::string, double>& limits) {
  return {"limits." + name,
          [&](const Json& value, const std::filesystem::path&) {
            if (!value.is_number() || !std::isnormal(value.get<double>()) || value < 0) {
              throw keys::WrongValue("a number above 0");
            }
            limits[figure] = value;
          },
          {}};
}

}  // namespace

bool SweepSection::set(const Override& setting) {
  const std::string& key = setting.key;
  if (starts_with(key, "limits.")) {
    std::vector<keys::Key> known;
    known.reserve(kLimitedFigures.size());
    for (const auto& [name, figure] : kLimitedFigures)
      known.push_back(limit_key(name, figure, limits));
    keys::find(known, key, setting.place + ": there is", "docs/explore.md lists the limits.")
        .read(setting.value, {});
  } else if (key == "explore.budget") {
    keys::read(setting.value, budget, {1, kMostPoints});
  } else if (key == "explore.seed") {
    keys::read(setting.value, seed, {0, UINT32_MAX});
  } else if (starts_with(key, "explore.")) {
    const std::string swept = key.substr(key.find('.') + 1);
    values[swept] = swept_values({swept, setting.value, setting.place, setting.folder});
  } else {
    return false;
  }
  return true;
}

}  // namespace cmacsim
