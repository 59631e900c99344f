#include "cmacsim/scenario_file.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <boost/algorithm/string/erase.hpp>
#include <boost/algorithm/string/predicate.hpp>
#include <nlohmann/json.hpp>

#include "cmacsim/scenario_keys.hpp"
#include "cmacsim/weights_file.hpp"
#include "support/text.hpp"
#include "table/text_file.hpp"

namespace cmacsim {
namespace {

Json json_of(const toml::node& node) {
  if (const toml::array* array = node.as_array()) {
    Json list = Json::array();
    for (const toml::node& each : *array) list.push_back(json_of(each));
    return list;
  }
  if (const toml::table* members = node.as_table()) {
    Json object = Json::object();
    for (const auto& [name, each] : *members) object[std::string(name.str())] = json_of(each);
    return object;
  }
  if (node.is_string()) return node.ref<std::string>();
  if (node.is_integer()) return node.ref<int64_t>();
  if (node.is_floating_point()) return node.ref<double>();
  if (node.is_boolean()) return node.ref<bool>();
  return nullptr;  // no key takes a date or a time
}

void set_from_table(Scenario& scenario, const std::string& prefix, const toml::table& members) {
  // Variants and charts keep the order in which they were written.
  std::multimap<toml::source_position, toml::key> names;
  for (const auto& member : members) names.emplace(member.first.source().begin, member.first);
  for (const auto& [position, name] : names) {
    const toml::node& node = *members.get(name);
    const std::string key = prefix + std::string(name.str());
    if (node.is_table()) {
      set_from_table(scenario, key + ".", *node.as_table());
    } else {
      set_key(scenario, key, json_of(node),
              {place(scenario.file, position.line), scenario.file.parent_path()});
    }
  }
}

toml::table parse_scenario(const std::filesystem::path& path) {
  constexpr size_t kMaxBytes = 4 << 20;
  table::TextFile file(path);
  std::string text;
  for (std::string_view piece = file.read(); !piece.empty(); piece = file.read()) {
    text += piece;
    if (text.size() > kMaxBytes) {
      throw InputError(path.string(), "a scenario can be 4 MiB at most", "Keep data in a table");
    }
  }
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    throw InputError(place(path, error.source().begin.line), printable(error.description()),
                     "Write TOML: key = value, with words in straight quotes, and / in paths");
  }
}

Json value_or_bare_word(const std::string& text) {
  try {
    return json_of(*toml::parse("value = " + text).get("value"));
  } catch (const toml::parse_error&) {
    return text;
  }
}

void apply_setting(Scenario& scenario, const std::string& setting) {
  const size_t equals = setting.find('=');
  if (equals == std::string::npos) {
    throw InputError("--set", in_quotes(setting) + " has no value", "Write section.key=VALUE");
  }
  const std::string key = boost::erase_all_copy(setting.substr(0, equals), "\"");
  const std::string value(trimmed(std::string_view(setting).substr(equals + 1)));
  set_key(scenario, std::string(trimmed(key)), value_or_bare_word(value), {"--set", {}});
}

}  // namespace

Scenario load_scenario(const std::filesystem::path& file,
                       const std::vector<std::string>& settings) {
  Scenario scenario;
  scenario.file = file;
  if (boost::iends_with(file.string(), ".toml")) {
    set_from_table(scenario, "", parse_scenario(file));
  } else if (file.extension() == ".cmac") {
    throw InputError(file.string(), "this is a weights file, not a scenario or a table",
                     "Use cmacsim predict WEIGHTS TABLE, or train it further with training.resume");
  } else {
    scenario.data.train = file;
  }
  for (const std::string& setting : settings) apply_setting(scenario, setting);
  // A table given on the command line takes the place of the file's generator.
  if (scenario.has("data.train") && scenario.places["data.train"] == "--set") {
    DataSection& data = scenario.data;
    data = {data.train,   data.test, {}, {}, {},         {},           data.inputs,
            data.targets, {},        {}, {}, data.split, data.missing, data.strays};
  }
  if (!scenario.training.resume.empty()) resume_from_weights_file(scenario);
  return scenario;
}

// The JSON of a number, a word or a list is also its TOML.
std::string scenario_toml(const Scenario& scenario) {
  const Json sections = scenario_json(scenario);
  std::string text;
  for (const auto& section : sections.items()) {
    text += fmt::format("{}[{}]\n", text.empty() ? "" : "\n", section.key());
    for (const auto& key : section.value().items()) {
      text += fmt::format("{} = {}\n", key.key(),
                          key.value().dump(-1, ' ', false, Json::error_handler_t::replace));
    }
  }
  // A repeat of the run would fail without the misses that the user allowed.
  for (const char* figure : {"latency.deadline_misses", "control.missed_samples"}) {
    const auto found = scenario.expect.find(figure);
    if (found == scenario.expect.end() || !found->second.max) continue;
    text += fmt::format("\n[expect.{}]\nmax = {}\n", figure, Json(*found->second.max).dump());
  }
  return text;
}

}  // namespace cmacsim
