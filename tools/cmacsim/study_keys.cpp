#include "cmacsim/study_keys.hpp"

#include "cmacsim/evaluate.hpp"
#include "cmacsim/key_types.hpp"
#include "support/suggestion.hpp"
#include "support/text.hpp"

namespace cmacsim {
namespace {

template <class Named>
Named& entry_named(std::vector<Named>& entries, const std::string& name, const Origin& origin) {
  for (Named& entry : entries) {
    if (entry.name == name) return entry;
  }
  Named& entry = entries.emplace_back();
  entry.name = name;
  entry.place = origin.place;
  return entry;
}

void set_variant_key(Variant& variant, const std::string& key, const Json& value,
                     const Origin& origin) {
  if (key == "label") return keys::read(value, variant.label, {});
  if (key == "backend") {
    return keys::choice("backend", variant.backend, kBackendNames).read(value, origin);
  }
  const std::string section = key.substr(0, key.find('.'));
  if (variant.name == kMainRun) {
    throw InputError(origin.place, "\"main\" stands for the scenario itself",
                     "Give the variant another name");
  }
  if (is_one_of(section, {"variants", "charts", "expect"}) || key == "training.resume") {
    throw InputError(origin.place, "a variant cannot set " + printable(key),
                     "Set it outside [variants]; a bound there is on \"variants.NAME.FIGURE\"");
  }
  variant.changes.emplace_back(
      [key, value, origin](Scenario& scenario) { set_key(scenario, key, value, origin); });
}

void set_chart_key(ChartRequest& chart, const std::string& key, const Json& value,
                   const Origin& origin) {
  const std::string lines = "lines.";
  if (starts_with(key, lines)) {
    auto& [label, runs] = chart.lines.emplace_back();
    label = key.substr(lines.size());
    return keys::read(value, runs, {});
  }
  const std::vector<keys::Key> known = {keys::choice("kind", chart.kind, kChartKinds),
                                        keys::plain("title", chart.title),
                                        keys::plain("caption", chart.caption),
                                        keys::plain("runs", chart.runs),
                                        keys::plain("x", chart.x),
                                        keys::plain("y", chart.y),
                                        keys::plain("x_label", chart.x_label),
                                        keys::plain("y_label", chart.y_label)};
  std::vector<std::string> names;
  for (const keys::Key& each : known) {
    if (each.name == key) return each.read(value, origin);
    names.push_back(each.name);
  }
  throw InputError(fmt::format("{}: a chart has no key {}. {}", origin.place, in_quotes(key),
                               suggestion(key, names, "docs/variants.md lists the keys.")));
}

}  // namespace

bool set_study_key(Scenario& scenario, const std::string& key, const Json& value,
                   const Origin& origin) {
  const size_t first_dot = key.find('.');
  const std::string section = key.substr(0, first_dot);
  if (section != "variants" && section != "charts") return false;
  const size_t second_dot = key.find('.', first_dot + 1);
  if (second_dot == std::string::npos) {
    throw keys::WrongValue(fmt::format("a table with a name, such as [{}.first]", section));
  }
  const std::string name = key.substr(first_dot + 1, second_dot - first_dot - 1);
  const std::string rest = key.substr(second_dot + 1);
  if (section == "variants") {
    set_variant_key(entry_named(scenario.study.variants, name, origin), rest, value, origin);
  } else {
    set_chart_key(entry_named(scenario.study.charts, name, origin), rest, value, origin);
  }
  return true;
}

}  // namespace cmacsim
