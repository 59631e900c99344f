#include "cmacsim/weights_file.hpp"

#include <fmt/format.h>

#include <boost/crc.hpp>
#include <boost/endian/conversion.hpp>
#include <cinttypes>
#include <cstring>
#include <fstream>
#include <nlohmann/json.hpp>

#include "cmacsim/scenario_keys.hpp"
#include "core/arithmetic.hpp"

namespace cmacsim {
namespace {

// Version 2 has more settings. A network that needs none of them is still written as version 1.
constexpr unsigned kWeightsVersion = 2;
constexpr size_t kWeightBytes = 4;
constexpr const char* kSaveAgain = "Use an undamaged copy, or save it again with cmacsim run";

uint32_t checksum(const std::string& bytes) {
  boost::crc_32_type crc;
  crc.process_bytes(bytes.data(), bytes.size());
  return crc.checksum();
}

// The keys that give the weights their meaning.
Json fixed_keys(const Scenario& scenario) {
  const Json sections = scenario_json(scenario);
  Json keys = {{"accelerator.weight_bits", scenario.accelerator.weight_bits},
               {"training.center", scenario.training.center}};
  for (const auto& key : sections.at("network").items()) keys["network." + key.key()] = key.value();
  for (const char* key : {"network.continuous", "network.ideal_hash"}) keys.erase(key);
  return keys;
}

// Those that further training may change.
Json adjustable_keys(const Scenario& scenario) {
  Json keys = {{"training.rate", scenario.training.rate.value_or(0)},
               {"training.smoothing", scenario.training.smoothing},
               {"training.epochs", scenario.training.epochs.value_or(0)},
               {"accelerator.multiplier", scenario.accelerator.multiplier}};
  // Another split of the same table would test on rows that the weights have learned.
  const Json data = scenario_json(scenario).value("data", Json::object());
  for (const std::string key : {"split", "missing", "strays"}) {
    if (data.contains(key)) keys["data." + key] = data[key];
  }
  return keys;
}

// The tables and hash constants themselves, since a later version may derive others from a seed.
Json addressing_json(const core::Descriptor& descriptor) {
  const cmac::NetworkRegisters& registers = descriptor.registers;
  Json json = {{"offsets", descriptor.offsets},
               {"thresholds", descriptor.thresholds},
               {"bump", descriptor.bump},
               {"seed", registers.seed},
               {"polynomial", registers.polynomial}};
  for (uint32_t i = 0; i < registers.input_count; ++i) {
    json["strides"].push_back(registers.input[i].stride);
  }
  return json;
}

void require(bool holds, const char* what) {
  if (!holds) throw std::invalid_argument(fmt::format("its {} do not fit its network", what));
}

void restore_table(std::vector<uint16_t>& table, const Json& saved, uint32_t most) {
  const std::vector<uint32_t> values = saved;
  require(values.size() == table.size(), "tables");
  for (size_t i = 0; i < values.size(); ++i) {
    require(values[i] <= most, "tables");
    table[i] = values[i];
  }
}

void restore_addressing(core::Descriptor& descriptor, const Json& saved) {
  cmac::NetworkRegisters& registers = descriptor.registers;
  const bool mixed = registers.hash == static_cast<uint32_t>(cmac::Hash::kMixed);
  const auto hash_term = [&](const Json& value) {
    const uint32_t term = value;
    require(mixed || term < registers.size, "hash constants");
    return term;
  };
  registers.seed = saved.at("seed");
  registers.polynomial = hash_term(saved.at("polynomial"));
  restore_table(descriptor.bump, saved.at("bump"), core::kBumpOne);
  for (uint32_t i = 0; i < registers.input_count; ++i) {
    registers.input[i].stride = hash_term(saved.at("strides").at(i));
    restore_table(descriptor.offsets[i], saved.at("offsets").at(i), registers.width - 1);
  }
}

Columns saved_columns(const Json& json, const core::Settings& settings) {
  Columns columns{json.at("has_header"), json.at("names"), json.at("inputs"), json.at("targets")};
  require(columns.inputs.size() == settings.inputs.size(), "columns");
  require(columns.targets.size() == settings.outputs, "columns");
  for (const auto* used : {&columns.inputs, &columns.targets}) {
    for (const size_t column : *used) require(column < columns.names.size(), "columns");
  }
  return columns;
}

SavedNetwork parse_saved_network(const std::string& body, const std::filesystem::path& path) {
  const size_t end_of_line = body.find('\n');
  const Json json = Json::parse(body.substr(0, end_of_line));
  SavedNetwork saved;
  for (const auto& key : json.at("settings").items()) {
    set_key(saved.scenario, key.key(), key.value(), {path.string(), {}});
  }
  std::vector<core::OutputScale> scales;
  for (const Json& scale : json.at("scales"))
    scales.push_back({scale.at("center"), scale.at("unit")});
  ScaledNetwork& network = saved.network;
  network = scaled_network(saved.scenario, json.at("addressing").at("thresholds"), scales);
  restore_addressing(network.descriptor, json.at("addressing"));
  saved.columns = saved_columns(json.at("columns"), network.settings);

  const size_t count = network.descriptor.usable_words() * scales.size();
  require(body.size() - (end_of_line + 1) == count * kWeightBytes, "weights");
  const auto* bytes = reinterpret_cast<const unsigned char*>(body.data()) + end_of_line + 1;
  for (size_t i = 0; i < count; ++i) {
    const int32_t weight = boost::endian::load_little_s32(bytes + i * kWeightBytes);
    require(weight == core::saturate(weight, network.weight_bits), "weights");
    network.weights.push_back(weight);
  }
  return saved;
}

// What follows the first line, once that line's version, length and checksum are borne out.
std::string checked_body(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw InputError(path.string(), std::strerror(errno), "Check the path");
  char line[64] = {};
  file.getline(line, sizeof line);
  unsigned version = 0;
  size_t length = 0;
  uint32_t sum = 0;
  const int fields = std::sscanf(line, "cmacsim-weights %u %zu %" SCNx32, &version, &length, &sum);
  if (fields >= 1 && (version == 0 || version > kWeightsVersion)) {
    throw InputError(
        path.string(),
        fmt::format("the weights are in format version {}, and this cmacsim reads up to {}",
                    version, kWeightsVersion),
        "Use the cmacsim that wrote them");
  }
  if (fields != 3) {
    throw InputError(path.string(), "this is not a weights file",
                     "Give the weights.cmac that cmacsim run wrote");
  }
  std::string body{std::istreambuf_iterator<char>(file), {}};
  if (body.size() != length) {
    throw InputError(
        path.string(),
        fmt::format("the file is {}: it has {} bytes of content, not {}",
                    body.size() < length ? "cut short" : "too long", body.size(), length),
        kSaveAgain);
  }
  if (checksum(body) != sum) {
    throw InputError(path.string(), "the file is damaged: its checksum is wrong", kSaveAgain);
  }
  return body;
}

// Whether a value as the user wrote it is the saved one, which has an entry for every input.
bool matches_saved(const Json& given, const Json& saved) {
  if (given.is_array() && given.size() == 1 && saved.is_array()) {
    return std::all_of(saved.begin(), saved.end(), [&](auto& each) { return each == given[0]; });
  }
  if (!given.is_array() || !saved.is_array() || given.size() != saved.size()) return given == saved;
  return std::equal(given.begin(), given.end(), saved.begin(),
                    [](auto& one, auto& other) { return one.empty() || one == other; });
}

}  // namespace

void write_weights_file(std::ostream& out, const Scenario& resolved, const Columns& columns,
                        const ScaledNetwork& network) {
  Json json = {{"settings", fixed_keys(resolved)},
               {"columns",
                {{"has_header", columns.has_header},
                 {"names", columns.names},
                 {"inputs", columns.inputs},
                 {"targets", columns.targets}}},
               {"addressing", addressing_json(network.descriptor)}};
  json["settings"].update(adjustable_keys(resolved));
  for (const core::OutputScale& scale : network.scales) {
    json["scales"].push_back({{"center", scale.center}, {"unit", scale.unit}});
  }
  std::string body = json.dump() + "\n";
  for (const int32_t weight : network.weights) {
    unsigned char bytes[kWeightBytes];
    boost::endian::store_little_s32(bytes, weight);
    body.append(reinterpret_cast<const char*>(bytes), kWeightBytes);
  }
  const DataSection& data = resolved.data;
  const bool needs_2 =
      !resolved.network.knee.empty() || data.split || data.strays || !data.missing.empty();
  out << fmt::format("cmacsim-weights {} {} {:08x}\n", needs_2 ? kWeightsVersion : 1, body.size(),
                     checksum(body))
      << body;
}

SavedNetwork read_weights_file(const std::filesystem::path& path) {
  const std::string body = checked_body(path);
  try {
    return parse_saved_network(body, path);
  } catch (const std::exception& error) {
    throw InputError(path.string(), fmt::format("the file is damaged: {}", error.what()),
                     kSaveAgain);
  }
}

void resume_from_weights_file(Scenario& scenario) {
  const std::filesystem::path& path = scenario.training.resume;
  scenario.resumed = std::make_shared<SavedNetwork>(read_weights_file(path));
  const Origin origin{path.string(), {}};
  const Json given = fixed_keys(scenario);
  const Json fixed = fixed_keys(scenario.resumed->scenario);
  for (const auto& key : given.items()) {
    const Json saved = fixed.value(key.key(), Json());
    if (!scenario.has(key.key()) || matches_saved(key.value(), saved)) continue;
    throw scenario.locate(core::SettingError(
        key.key(), fmt::format("the weights in {} were trained with {}; use that, or leave it out",
                               path.string(), saved.is_null() ? "none" : saved.dump())));
  }
  for (const auto& key : fixed.items()) set_key(scenario, key.key(), key.value(), origin);
  const Json adjustable = adjustable_keys(scenario.resumed->scenario);
  for (const auto& key : adjustable.items()) {
    if (!scenario.has(key.key())) set_key(scenario, key.key(), key.value(), origin);
  }
  scenario.notes.push_back(fmt::format("Went on from the network in {}.", path.string()));
}

}  // namespace cmacsim
