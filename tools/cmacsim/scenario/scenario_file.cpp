#include "cmacsim/scenario/scenario_file.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <boost/algorithm/string/erase.hpp>
#include <boost/algorithm/string/predicate.hpp>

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

void collect_keys(const std::filesystem::path& file, const std::string& prefix,
                  const toml::table& members, Overrides& keys) {
  // Variants and charts keep the order in which they were written.
  std::multimap<toml::source_position, toml::key> names;
  for (const auto& member : members) names.emplace(member.first.source().begin, member.first);
  for (const auto& [position, name] : names) {
    const toml::node& node = *members.get(name);
    const std::string key = prefix + std::string(name.str());
    if (node.is_table()) {
      collect_keys(file, key + ".", *node.as_table(), keys);
    } else {
      keys.push_back({key, json_of(node), place(file, position.line), file.parent_path()});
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

Override parse_setting(const std::string& setting) {
  const size_t equals = setting.find('=');
  if (equals == std::string::npos) {
    throw InputError("--set", in_quotes(setting) + " has no value", "Write section.key=VALUE");
  }
  const std::string key = boost::erase_all_copy(setting.substr(0, equals), "\"");
  const std::string value(trimmed(std::string_view(setting).substr(equals + 1)));
  return {std::string(trimmed(key)), value_or_bare_word(value), "--set"};
}

}  // namespace

Request load_request(const std::filesystem::path& file, const std::vector<std::string>& settings) {
  Overrides keys;
  if (boost::iends_with(file.string(), ".toml")) {
    collect_keys(file, "", parse_scenario(file), keys);
  } else if (file.extension() == ".cmac") {
    throw InputError(file.string(), "this is a weights file, not a scenario or a table",
                     "Use cmacsim predict WEIGHTS TABLE, or train it further with training.resume");
  } else if (!file.empty()) {
    keys.push_back({"data.train", file.string(), file.string()});
  }
  for (const std::string& setting : settings) keys.push_back(parse_setting(setting));
  Request request;
  request.file = file;
  request = with_overrides(std::move(request), keys);
  // A table given on the command line takes the place of the file's generator.
  if (!request.has("data.train") || request.places["data.train"] != "--set") return request;
  return without(request, {"data.generator", "data.rows", "data.noise", "data.seed", "data.grid",
                           "data.spacing", "data.test_range"});
}

// The JSON of a number, a word or a list is also its TOML.
std::string scenario_toml(const Json& sections, const Request& request) {
  std::string text;
  for (const auto& section : sections.items()) {
    text += fmt::format("{}[{}]\n", text.empty() ? "" : "\n", section.key());
    for (const auto& key : section.value().items()) {
      // Written down, the usual clock would pass for one that the user chose.
      if (key.key() == "clock_mhz" && !request.has("platform.clock_mhz")) continue;
      text += fmt::format("{} = {}\n", key.key(), json_text(key.value()));
    }
  }
  for (const char* figure : {"latency.deadline_misses", "control.missed_samples"}) {
    const auto found = request.expect.find(figure);
    if (found == request.expect.end() || !found->second.max) continue;
    text += fmt::format("\n[expect.{}]\nmax = {}\n", figure, Json(*found->second.max).dump());
  }
  return text;
}

}  // namespace cmacsim
