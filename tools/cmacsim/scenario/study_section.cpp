#include "cmacsim/scenario/study_section.hpp"

#include "cmacsim/scenario/key_types.hpp"
#include "support/text.hpp"

namespace cmacsim {
namespace {

template <class Named>
Named& entry_named(std::vector<Named>& entries, const std::string& name, const std::string& place) {
  for (Named& entry : entries) {
    if (entry.name == name) return entry;
  }
  Named& entry = entries.emplace_back();
  entry.name = name;
  entry.place = place;
  return entry;
}

void set_variant_key(Variant& variant, const Override& setting) {
  const std::string& key = setting.key;
  if (key == "label") return keys::read(setting.value, variant.label, {});
  if (key == "backend") {
    return keys::choice("backend", variant.backend, kBackendNames).read(setting.value, {});
  }
  if (variant.name == kMainRun) {
    throw InputError(setting.place, "\"main\" stands for the scenario itself",
                     "Give the variant another name");
  }
  if (is_one_of(key.substr(0, key.find('.')), {"variants", "charts", "expect"}) ||
      key == "training.resume") {
    throw InputError(setting.place, "a variant cannot set " + printable(key),
                     "Set it outside [variants]; a bound there is on \"variants.NAME.FIGURE\"");
  }
  variant.overrides.push_back(setting);
}

void set_chart_key(ChartRequest& chart, const Override& setting) {
  const std::string lines = "lines.";
  if (starts_with(setting.key, lines)) {
    auto& [label, runs] = chart.lines.emplace_back();
    label = setting.key.substr(lines.size());
    return keys::read(setting.value, runs, {});
  }
  using keys::plain;
  keys::find(
      {keys::choice("kind", chart.kind, kChartKinds), plain("title", chart.title),
       plain("caption", chart.caption), plain("runs", chart.runs), plain("x", chart.x),
       plain("y", chart.y), plain("x_label", chart.x_label), plain("y_label", chart.y_label)},
      setting.key, setting.place + ": a chart has", "docs/variants.md lists the keys.")
      .read(setting.value, {});
}

}  // namespace

bool StudySection::set(const Override& setting) {
  const std::string& key = setting.key;
  const size_t first_dot = key.find('.');
  const std::string section = key.substr(0, first_dot);
  if (section != "variants" && section != "charts") return false;
  const size_t second_dot = key.find('.', first_dot + 1);
  if (second_dot == std::string::npos) {
    throw keys::WrongValue(fmt::format("a table with a name, such as [{}.first]", section));
  }
  const std::string name = key.substr(first_dot + 1, second_dot - first_dot - 1);
  const Override inner{key.substr(second_dot + 1), setting.value, setting.place, setting.folder};
  if (section == "variants") {
    set_variant_key(entry_named(variants, name, setting.place), inner);
  } else {
    set_chart_key(entry_named(charts, name, setting.place), inner);
  }
  return true;
}

}  // namespace cmacsim
