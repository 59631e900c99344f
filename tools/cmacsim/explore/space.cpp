#include "cmacsim/explore/space.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cmacsim/network/compositions.hpp"
#include "support/text.hpp"

namespace cmacsim::explore {
namespace {

constexpr size_t kUsualBudget = 1000;

bool changes_results(const std::string& key) {
  if (key == "accelerator.weight_bits" || key == "accelerator.multiplier") return true;
  return !is_one_of(key.substr(0, key.find('.')),
                    {"accelerator", "platform", "processor", "target"});
}

std::string word(std::string_view name) { return fmt::format("\"{}\"", name); }

const CompositionTraits& traits_of_word(const std::string& value) {
  const auto name = std::find(kCompositionNames.begin(), kCompositionNames.end(),
                              Json::parse(value).get<std::string>());
  return traits_of(static_cast<cmac::Composition>(name - kCompositionNames.begin()));
}

// Composite networks are slow to tune, so they are not drawn: see first_networks().
Axis compositions() {
  Axis axis{"network.variant", {word("plain")}, {word("plain")}};
  for (const std::string& name : kCompositionNames) {
    if (traits_of_word(word(name)).explored_overlays != 0) axis.values.push_back(word(name));
  }
  return axis;
}

// Each word with its odds.
Axis words(const char* key, const std::vector<std::pair<const char*, size_t>>& odds) {
  Axis axis{key, {}};
  for (const auto& [name, times] : odds) {
    axis.values.push_back(word(name));
    axis.draws.insert(axis.draws.end(), times, word(name));
  }
  return axis;
}

// The part's largest kind of RAM. Null for standard cells and for no target.
std::optional<double> kib_of_part(const Request& request) {
  constexpr double kLargeRamKib = 32;
  const Device* device = request.target.chosen();
  if (device == nullptr || device->is_cells()) return {};
  return std::max(device->capacity.ram_blocks * device->ram_block_bits / 8192.0,
                  device->capacity.single_port_rams * kLargeRamKib);
}

// Sizes up to the most that narrow weights could fit in the limit on memory, and in the part.
Axis memory_sizes(const Request& request) {
  constexpr double kUsualKib = 128;
  constexpr uint32_t kMostWords = 1 << 20;
  constexpr uint32_t kSmallestShare = 256;
  const auto limit = request.explore.limits.find(figure::kMemory);
  const double wanted = limit != request.explore.limits.end() ? limit->second : kUsualKib;
  const double kib = std::min(wanted, kib_of_part(request).value_or(INFINITY));
  const bool limited = limit != request.explore.limits.end() || kib < wanted;
  const double bytes = 1024 * kib;
  uint32_t usual = 64;
  while (usual < kMostWords && 4 * usual <= bytes) usual *= 2;
  Axis axis{"network.weights", {}, {3, std::to_string(usual)}};
  for (uint32_t size = std::max(usual / kSmallestShare, 32U); size <= (usual << limited);
       size *= 2) {
    axis.draws.push_back(axis.values.emplace_back(std::to_string(size)));
    // Tables and buffers want RAM blocks too, so a small part rarely takes a whole power of two.
    if (kib < wanted && size >= usual / 2 && size <= usual)
      axis.values.push_back(std::to_string(size * 3 / 2));
  }
  return axis;
}

// Depth trades cycles against clock rate, so with neither at stake it stays as usual.
Axis depths(const Request& request) {
  const Device* device = request.target.chosen();
  const auto is_on_time = [](const auto& limit) {
    return limit.first == figure::kWorstCycles || figure::kCyclesOfTime.count(limit.first) != 0;
  };
  const bool matters =
      (device != nullptr && device->gives_clock()) ||
      std::any_of(request.explore.limits.begin(), request.explore.limits.end(), is_on_time);
  // A network that drew a slow clock would drop off the front, whatever its error.
  Axis axis{"accelerator.pipeline", {word("balanced")}, {}, true};
  if (matters) axis.values.insert(axis.values.end(), {word("short"), word("deep")});
  return axis;
}

// Only the RV32 processor charges for taking an interrupt.
Axis transfers(const Request& request) {
  if (request.control.active()) return words("platform.transfer", {{"poll", 1}});
  if (request.platform.cpu == Cpu::kHost)
    return words("platform.transfer", {{"poll", 2}, {"stream", 1}});
  return words("platform.transfer", {{"poll", 3}, {"interrupt", 1}, {"stream", 2}});
}

bool is_small_part(const Request& request) {
  return request.target.chosen() != nullptr && request.target.chosen()->is_placed();
}

std::vector<Axis> default_axes(const Request& request) {
  const bool is_small = is_small_part(request);
  std::vector<Axis> axes = {
      compositions(),
      {"network.overlays",
       {"4", "8", "16", "32", "64", "128"},
       {"64", "4", "8", "16", "16", "32", "32", "64", "128"}},
      words("network.quantiser", {{"uniform", 1}, {"quantiles", 1}}),
      words("network.basis", {{"binary", 10}, {"linear", 2}, {"gaussian", 1}}),
      words("network.hash", {{"mixed", 6}, {"polynomial", 1}, {"remainder", 1}}),
      words("network.layout", {{"partitioned", 3}, {"shared", 2}}),
      memory_sizes(request),
      {"training.smoothing",
       {"0", "0.0009765625", "0.0078125"},
       {"0", "0", "0", "0", "0.0009765625", "0.0078125"}},
      {"accelerator.weight_bits", {"8", "10", "12", "16"}, {"16", "16", "12", "12", "10", "8"}},
      {"accelerator.multiplier", {"false"}},
      is_small ? Axis{"accelerator.lanes", {"1", "2", "4", "8"}, {"4", "1", "2", "4", "8"}}
               : Axis{"accelerator.lanes", {"1", "2", "4", "8", "16", "32"}},
      {"accelerator.banks", {"2", "4", "8", "16", "32", "64"}},
      {"accelerator.single_port", {"false", "true"}},
      {"accelerator.command_depth", {"1", "2", "4"}},
      {"accelerator.frozen", {"false", "true"}},
      depths(request),
      transfers(request),
  };
  if (is_small) axes.push_back({"accelerator.counters", {"false", "true"}});
  return axes;
}

}  // namespace

void Grid::add(Axis axis) {
  if (axis.draws.empty()) axis.draws = axis.values;
  axes_.push_back(std::move(axis));
}

double Grid::size() const {
  double size = 1;
  for (const Axis& axis : axes_) size *= axis.values.size();
  return size;
}

Settings Grid::at(size_t index) const {
  Settings settings;
  for (auto axis = axes_.rbegin(); axis != axes_.rend(); ++axis) {
    settings[axis->key] = axis->values[index % axis->values.size()];
    index /= axis->values.size();
  }
  return settings;
}

Settings Grid::usual() const {
  Settings settings;
  for (const Axis& axis : axes_) settings[axis.key] = axis.draws[0];
  return settings;
}

Settings Grid::drawn(Random& random) const {
  Settings settings;
  for (const Axis& axis : axes_) {
    settings[axis.key] = axis.draws[axis.is_late ? 0 : below(random, axis.draws.size())];
  }
  return settings;
}

Settings Grid::neighbour(Settings settings, Random& random, bool with_late) const {
  std::vector<const Axis*> free;
  for (const Axis& axis : axes_) {
    if (with_late || !axis.is_late) free.push_back(&axis);
  }
  if (free.empty()) return settings;
  const Axis& axis = *free[below(random, free.size())];
  std::string& value = settings[axis.key];
  const size_t at = std::find(axis.values.begin(), axis.values.end(), value) - axis.values.begin();
  if (at == axis.values.size() || !is_digit(value[0])) {
    value = axis.draws[below(random, axis.draws.size())];
  } else if (const size_t next = at + 2 * below(random, 2) - 1; next < axis.values.size()) {
    value = axis.values[next];
  }
  return settings;
}

Space::Space(const Request& request)
    : is_default_(request.explore.values.empty()),
      given_(settings_of(request)),
      has_rate_(request.has("training.rate")) {
  for (const auto& [key, values] : request.explore.values) add({key, values});
  for (Axis& axis : is_default_ ? default_axes(request) : std::vector<Axis>()) {
    // With no table, nothing tells one network from another.
    if (!request.has(axis.key) && (request.has_table() || !changes_results(axis.key)))
      add(std::move(axis));
  }
  if (is_default_ && is_small_part(request)) {
    const bool has_large_rams = request.target.chosen()->capacity.single_port_rams != 0;
    lean_ = {{"accelerator.frozen", "true"},
             {"accelerator.single_port", has_large_rams ? "true" : "false"}};
  }
  if (!is_default_ && request.explore.budget == 0 && size() > kMostPoints) {
    throw InputError(request.file.string(),
                     fmt::format("[explore] has {:.6g} points, and a sweep takes {} at most",
                                 size(), kMostPoints),
                     "List fewer values, or sample them with explore.budget");
  }
  budget_ = request.explore.budget != 0 ? request.explore.budget
            : is_default_               ? kUsualBudget
                                        : kMostPoints;
}

void Space::add(Axis axis) {
  (changes_results(axis.key) ? networks_ : architectures_).add(std::move(axis));
}

std::vector<Settings> Space::first_networks() const {
  const Settings usual = networks_.usual();
  std::vector<Settings> networks = {usual};
  std::vector<Settings> changes = {
      {{"network.quantiser", word("quantiles")}},
      {{"network.quantiser", word("quantiles")}, {"network.basis", word("linear")}}};
  for (const std::string& value : compositions().values) {
    const uint32_t overlays = traits_of_word(value).explored_overlays;
    if (overlays != 0)
      changes.push_back(
          {{"network.variant", value}, {"network.overlays", std::to_string(overlays)}});
  }
  for (const Settings& change : changes) {
    Settings& network = networks.emplace_back(usual);
    for (const auto& [key, value] : change) {
      if (is_default_ && network.count(key) != 0) network[key] = value;
    }
  }
  return networks;
}

Settings Space::first_architecture(Random& random) const {
  if (lean_.empty()) return architectures_.drawn(random);
  Settings architecture = architectures_.usual();
  for (auto& [key, value] : architecture) value = lean_.count(key) != 0 ? lean_.at(key) : value;
  return architecture;
}

Point Space::point(Settings network, Settings architecture) const {
  if (!is_default_) return {std::move(network), std::move(architecture)};
  network = networks_.usual() + network;
  const Settings all = given_ + network + architecture;
  const CompositionTraits& traits = traits_of_word(all.at("network.variant"));
  for (const char* key : {"network.basis", "network.hash", "network.quantiser", "network.weights",
                          "training.smoothing"}) {
    if (!traits.hashes) network.erase(key);
  }
  if (traits.needs_equal_levels) network.erase("network.quantiser");
  if (all.at("network.variant") != word("plain")) {
    architecture.erase("accelerator.frozen");
    architecture.erase("platform.transfer");
  }
  const auto number = [&](const char* key) { return std::stoul(all.at(key)); };
  // The rates that get chosen are powers of two, which need no multiplier unless the basis does.
  if (network.count("accelerator.multiplier") != 0) {
    const bool shifts_do = !traits.needs_multiplier && all.at("network.basis") == word("binary") &&
                           __builtin_popcount(number("network.overlays")) == 1 && !has_rate_;
    network["accelerator.multiplier"] = shifts_do ? "false" : "true";
  }
  uint32_t lanes = number("accelerator.lanes");
  if (architecture.count("accelerator.lanes") != 0) {
    lanes = std::min(lanes, 1U << cmac::clog2(number("network.overlays")));
    architecture["accelerator.lanes"] = std::to_string(lanes);
  }
  if (all.at("network.layout") != word("shared")) {
    architecture.erase("accelerator.banks");
  } else if (given_.count("accelerator.banks") == 0) {
    const uint32_t wanted = all.count("accelerator.banks") ? number("accelerator.banks") : 0;
    architecture["accelerator.banks"] = std::to_string(std::clamp(wanted, lanes, 4 * lanes));
  }
  return {std::move(network), std::move(architecture)};
}

}  // namespace cmacsim::explore
