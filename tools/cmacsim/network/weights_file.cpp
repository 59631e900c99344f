#include "cmacsim/network/weights_file.hpp"

#include <fmt/format.h>

#include <boost/crc.hpp>
#include <boost/endian/conversion.hpp>
#include <cinttypes>
#include <cstring>
#include <fstream>
#include <numeric>

#include "cmacsim/network/composer.hpp"
#include "core/arithmetic.hpp"
#include "support/text.hpp"

namespace cmacsim {
namespace {

// Version 2 has more settings, labels and composite networks. A network that needs none of them is
// still written as version 1.
constexpr unsigned kWeightsVersion = 2;
constexpr size_t kWeightBytes = 4;
constexpr const char* kSaveAgain = "Use an undamaged copy, or save it again with cmacsim run";

uint32_t checksum(const std::string& bytes) {
  boost::crc_32_type crc;
  crc.process_bytes(bytes.data(), bytes.size());
  return crc.checksum();
}

// The keys that give the weights their meaning.
bool is_fixed(const std::string& key) {
  return (starts_with(key, "network.") && key != "network.continuous" &&
          key != "network.ideal_hash") ||
         key == "accelerator.weight_bits" || key == "training.center";
}

// Those that further training may change. Another split of the same table would test on rows that
// the weights have learned.
bool is_adjustable(const std::string& key) {
  return is_one_of(key,
                   {"training.rate", "training.smoothing", "training.epochs", "training.goal_rmse",
                    "accelerator.multiplier", "data.split", "data.missing", "data.strays"});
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

// Converting a large real number to an integer is undefined.
bool has_real_number(const Json& json) {
  return json.is_structured() ? std::any_of(json.begin(), json.end(), has_real_number)
                              : json.is_number_float();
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

Columns saved_columns(const Json& json, const Network& network) {
  Columns columns{json.at("has_header"), json.at("names"), json.at("inputs"), json.at("targets")};
  require(columns.inputs.size() == network.inputs.size(), "columns");
  columns.usual_class = json.value("commonest_class", 0);
  for (const Json& entry : json.value("labels", Json::array()))
    columns.labels[entry.at("column")] = entry.at("labels");
  require(!columns.targets.empty() && columns.output_count() == network.scales.size() &&
              columns.classes().size() <= cmac::kMaxClasses &&
              (columns.classes().empty() || columns.targets.size() == 1),
          "columns");
  for (const auto* used : {&columns.inputs, &columns.targets}) {
    for (const size_t column : *used) require(column < columns.names.size(), "columns");
  }
  return columns;
}

// A plan's settings always are. Those of a damaged file could lead the composer astray.
bool is_complete(const NetworkSection& network) {
  using cmac::Composition;
  const size_t inputs = network.levels.size();
  std::vector<uint32_t> numbers(inputs);
  std::iota(numbers.begin(), numbers.end(), 1);
  const bool has_tree =
      std::is_permutation(numbers.begin(), numbers.end(), network.tree.begin(), network.tree.end());
  const auto has = [&](Composition composition, bool needed) {
    return network.composition != composition || needed;
  };
  return inputs != 0 && network.range.size() == inputs &&
         has(Composition::kMultiResolution, network.resolutions != 0) &&
         has(Composition::kSop, network.modules != 0) &&
         has(Composition::kHcmac, has_tree && inputs > 1) &&
         has(Composition::kDither, network.recalls != 0);
}

// The scenario's network, with the addresses, scales and growth in `json`, but no weights.
Network restored(const Scenario& scenario, const Json& json) {
  std::vector<core::OutputScale> scales;
  for (const Json& scale : json.at("scales"))
    scales.push_back({scale.at("center"), scale.at("unit")});
  const bool is_composite = json.contains("parts");
  const Json parts = is_composite ? json["parts"] : Json::array({json.at("addressing")});
  require(!scales.empty() && scales.size() <= cmac::kMaxOutputs, "scales");
  Network network = compose(scenario, (is_composite ? json : parts[0]).at("thresholds"), scales);
  network.scales = scales;
  network.weights.clear();
  require(parts.size() == network.parts.size(), "parts");
  for (size_t n = 0; n < parts.size(); ++n)
    restore_addressing(network.parts[n].descriptor, parts[n]);
  network.combination.modules = json.value("modules", 0);
  require(network.combination.modules <= network.combination.parts, "modules");
  return network;
}

// What restored() takes.
Json network_json(const Network& network) {
  Json json;
  for (const core::OutputScale& scale : network.scales) {
    json["scales"].push_back({{"center", scale.center}, {"unit", scale.unit}});
  }
  if (!network.is_composite()) {
    json["addressing"] = addressing_json(network.parts[0].descriptor);
    return json;
  }
  for (const core::InputSettings& input : network.inputs)
    json["thresholds"].push_back(input.thresholds);
  for (const Part& part : network.parts) json["parts"].push_back(addressing_json(part.descriptor));
  json["modules"] = network.combination.modules;
  return json;
}

SavedNetwork parse_saved_network(const std::string& body, const std::filesystem::path& path) {
  const size_t end_of_line = body.find('\n');
  const Json json = Json::parse(body.substr(0, end_of_line));
  for (const auto& part : json.items())
    require(is_one_of(part.key(), {"settings", "scales"}) || !has_real_number(part.value()),
            "tables");
  Overrides keys;
  for (const auto& key : json.at("settings").items()) {
    require(is_fixed(key.key()) || is_adjustable(key.key()), "settings");
    keys.push_back({key.key(), key.value(), path.string()});
  }
  SavedNetwork saved{with_overrides({}, keys), {}, {}};
  require(is_complete(saved.settings.network), "settings");
  Network& network = saved.network =
      scheduled(restored(saved.settings, json), saved.settings.training, 1);
  saved.columns = saved_columns(json.at("columns"), network);

  size_t count = 0;
  for (size_t n = 0; n < network.combination.kept_networks; ++n)
    count += network.parts[n].weight_count();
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
std::string checked_body(std::istream& file, const std::filesystem::path& path) {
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

void write_weights_file(std::ostream& out, const Scenario& scenario, const Columns& columns,
                        const Network& network) {
  Json json = {{"settings", Json::object()},
               {"columns",
                {{"has_header", columns.has_header},
                 {"names", columns.names},
                 {"inputs", columns.inputs},
                 {"targets", columns.targets}}}};
  bool needs_2 =
      network.is_composite() || !scenario.network.knee.empty() || !columns.labels.empty();
  if (!columns.classes().empty()) json["columns"]["commonest_class"] = columns.usual_class;
  for (const auto& [column, labels] : columns.labels)
    json["columns"]["labels"].push_back({{"column", column}, {"labels", labels}});
  for (const Override& key : overrides_in(scenario_json(scenario))) {
    if (!is_fixed(key.key) && !is_adjustable(key.key)) continue;
    json["settings"][key.key] = key.value;
    needs_2 |= starts_with(key.key, "data.") ||
               is_one_of(key.key, {"network.output_range", "network.initial_value"});
  }
  json.update(network_json(network));
  std::string body = json.dump() + "\n";
  for (const int32_t weight : network.weights) {
    unsigned char bytes[kWeightBytes];
    boost::endian::store_little_s32(bytes, weight);
    body.append(reinterpret_cast<const char*>(bytes), kWeightBytes);
  }
  out << fmt::format("cmacsim-weights {} {} {:08x}\n", needs_2 ? kWeightsVersion : 1, body.size(),
                     checksum(body))
      << body;
}

SavedNetwork read_weights_file(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw InputError(path.string(), std::strerror(errno), "Check the path");
  return read_weights_file(file, path);
}

SavedNetwork read_weights_file(std::istream& file, const std::filesystem::path& path) {
  const std::string body = checked_body(file, path);
  try {
    return parse_saved_network(body, path);
  } catch (const std::exception& error) {
    throw InputError(path.string(), fmt::format("the file is damaged: {}", error.what()),
                     kSaveAgain);
  }
}

Request resuming(const Request& request, const SavedNetwork& saved) {
  const std::string path = request.training.resume;
  Json fixed = scenario_json(saved.settings, is_fixed);
  for (const auto& [key, value, place, folder] : overrides_in(request_json(request))) {
    const size_t dot = key.find('.');
    const Json& then = fixed[key.substr(0, dot)][key.substr(dot + 1)];
    refuse_if(is_fixed(key) && !matches_saved(value, then), key,
              fmt::format("the weights in {} were trained with {}; use that, or leave it out", path,
                          then.is_null() ? "none" : then.dump()));
  }
  Overrides taken;
  for (const Override& key : saved.settings.written) {
    if (is_fixed(key.key) || !request.has(key.key)) taken.push_back(key);
  }
  return with_overrides(request, taken);
}

Network resumed_network(const Scenario& scenario, const SavedNetwork& saved) {
  Network network = restored(scenario, network_json(saved.network));
  network.weights = saved.network.weights;
  return network;
}

}  // namespace cmacsim
