#include "cmacsim/composite/composite.hpp"

#include <fmt/format.h>

#include <cmath>
#include <random>

#include "cmacsim/composite/initial_weights.hpp"

namespace cmacsim {
namespace {

using cmac::CompositePlan;
using core::SettingError;

// The scenario's inputs and targets, with a hash and a memory that any of them fit.
ScaledNetwork encoder_for(Scenario scenario, const RowStatistics& statistics) {
  NetworkSection& network = scenario.network;
  if (network.variant == cmac::Variant::kDither) {
    for (uint32_t& levels : network.levels) {
      levels *= network.recalls.value_or(1);
      if (levels <= core::kMaxLevels) continue;
      throw SettingError("network.recalls",
                         fmt::format("levels times recalls is {}, and a code holds {}; use fewer",
                                     levels, core::kMaxLevels));
    }
  }
  network.variant = cmac::Variant::kPlain;
  network.hash = core::Hash::kMixed;
  network.polynomial.reset();
  network.weights = core::kMaxWeights;
  return initial_network(scenario, statistics);
}

// Round `round` of a tournament among the inputs. With an odd number, one input is left alone.
std::vector<std::vector<uint32_t>> tournament_pairs(uint32_t inputs, uint32_t round) {
  const uint32_t circle = (inputs - 1) | 1;
  std::vector<std::vector<uint32_t>> pairs = {{round}};
  if (circle < inputs) pairs[0].push_back(circle);
  for (uint32_t k = 1; 2 * k < circle; ++k) {
    pairs.push_back({(round + k) % circle, (round + circle - k) % circle});
  }
  return pairs;
}

class Composer {
 public:
  Composer(const Scenario& scenario, const RowStatistics& statistics)
      : scenario_(scenario),
        given_(scenario.network),
        network_(encoder_for(scenario, statistics)),
        random_(scenario.training.seed) {
    const core::Settings& settings = network_.settings;
    plan_.variant = given_.variant;
    plan_.inputs = settings.inputs.size();
    plan_.targets = settings.outputs;
    plan_.cell_width = settings.width();
    plan_.steps =
        std::clamp<uint64_t>(statistics.rows * scenario.training.epochs.value_or(0), 1, INT32_MAX);
    for (uint32_t i = 0; i < plan_.inputs; ++i) {
      plan_.levels[i] = settings.inputs[i].levels;
      plan_.wrapping |= settings.inputs[i].wraps << i;
    }
  }

  ScaledNetwork compose() && {
    using cmac::Variant;
    if (plan_.variant == Variant::kMultiResolution) add_resolutions();
    if (plan_.variant == Variant::kSop) add_factors();
    if (plan_.variant == Variant::kHcmac) add_tree();
    if (plan_.variant == Variant::kMsCmac) add_grid_tree();
    if (plan_.variant == Variant::kDither) add_dithered();
    plan_.networks = parts_.networks.size();
    plan_.kept_networks = plan_.variant == Variant::kMsCmac ? 1 : plan_.networks;
    network_.composite = std::make_shared<CompositeParts>(std::move(parts_));
    return std::move(network_);
  }

 private:
  uint64_t weights_left() const { return given_.weights - parts_.weight_count() / plan_.targets; }

  core::Settings hashed(uint32_t weights) const {
    core::Settings settings = network_.settings;
    settings.hash = given_.hash;
    settings.polynomial = given_.polynomial.value_or(0);
    settings.weights = weights;
    return settings;
  }

  // A network of few inputs gives every cell a weight of its own.
  core::Settings unhashed(std::vector<core::InputSettings> inputs, uint32_t outputs) const {
    core::Settings settings = network_.settings;
    settings.inputs = std::move(inputs);
    settings.outputs = outputs;
    settings.hash = core::Hash::kNone;
    const double weights = core::weights_without_hashing(settings);
    const double used = settings.layout == core::Layout::kShared
                            ? weights
                            : weights / (1U << cmac::clog2(settings.overlays)) * settings.overlays;
    if (used * outputs / plan_.targets > weights_left()) {
      throw SettingError("network.weights",
                         fmt::format("this variant does not hash, and needs more than {} weights; "
                                     "raise this, or use fewer levels",
                                     given_.weights));
    }
    settings.weights = weights;
    return settings;
  }

  core::Descriptor& add(const core::Settings& settings) {
    return parts_.networks.emplace_back(core::describe(settings));
  }

  // Each network has half the overlays and cell width of the one before. Their levels stay the
  // same, since a finer network could not smooth out the steps of coarser levels. Each gets an even
  // share of the memory that is left, or less if that needs no hash.
  void add_resolutions() {
    plan_.parts = given_.resolutions.value_or(1);
    plan_.stage_steps = std::max(plan_.steps / plan_.parts, 1U);
    for (uint32_t n = 0; n < plan_.parts; ++n) {
      const uint64_t share = std::max<uint64_t>(weights_left() / (plan_.parts - n), 1);
      core::Settings settings = hashed(1U << std::ilogb(share));
      settings.seed += n;
      settings.overlays = std::max(settings.overlays >> n, 1U);
      settings.cell_width = std::max(plan_.cell_width >> n, 1U);
      if (const double unhashed = core::weights_without_hashing(settings); unhashed <= share) {
        settings.hash = core::Hash::kNone;
        settings.polynomial = 0;
        settings.weights = unhashed;
      }
      add(settings);
    }
  }

  void add_dithered() {
    plan_.parts = given_.recalls.value_or(1);
    core::Settings settings = hashed(given_.weights);
    for (core::InputSettings& input : settings.inputs) input.levels /= plan_.parts;
    add(settings);
  }

  // Products need a binary point. 1.0 stands for each target's largest deviation.
  void place_binary_point() {
    constexpr int kFewestBits = 6;
    constexpr int kMostBits = 24;  // keeps sums of squares within 64 bits
    const double largest = std::ldexp(network_.settings.overlays, network_.weight_bits - 1);
    const double headroom = given_.weight_range.value_or(1);
    plan_.fraction_bits = std::clamp(std::ilogb(largest / headroom), kFewestBits, kMostBits);
    for (core::OutputScale& scale : network_.scales) scale.unit *= largest / headroom / one();
  }

  double one() const { return std::ldexp(1, plan_.fraction_bits); }
  double draw(double reach) { return reach * (std::ldexp(random_(), -31) - 1); }

  // A network that reads `sources`, with its outputs starting as the given planes.
  void add_node(const std::vector<uint32_t>& sources, const std::vector<Plane>& planes) {
    uint8_t* listed = plan_.sources[parts_.networks.size()];
    listed[1] = CompositePlan::kNoSource;
    std::copy(sources.begin(), sources.end(), listed);
    std::vector<core::InputSettings> inputs(sources.size(), {plan_.hidden_levels});
    for (size_t i = 0; i < sources.size(); ++i) {
      if (sources[i] < plan_.inputs) inputs[i] = network_.settings.inputs[sources[i]];
    }
    const core::Descriptor& added = add(unhashed(inputs, planes.size()));
    append_weights(network_.weights, added, planes, one(), network_.weight_bits);
  }

  void add_factors() {
    place_binary_point();
    plan_.parts = given_.modules.value_or(1);
    plan_.stage_steps =
        std::max(plan_.steps / 4 / plan_.parts, 1U);  // all can join in the first quarter
    double squares = 0;
    for (const core::OutputScale& scale : network_.scales) squares += scale.unit * scale.unit;
    plan_.goal = std::min(
        scenario_.training.goal_rmse.value_or(0) / std::sqrt(squares / plan_.targets), 2 * one());
    const bool paired = given_.factor_inputs.value_or(1) == 2;
    const uint32_t factors = paired ? (plan_.inputs + 1) / 2 : plan_.inputs;
    const uint32_t pairings = paired ? (plan_.inputs - 1) | 1 : 1;
    const uint32_t most_groups = cmac::kMaxNetworks / factors;
    const uint32_t most_in_group = cmac::kMaxOutputs / plan_.targets;
    if (plan_.parts > most_groups * most_in_group) {
      throw SettingError(
          "network.modules",
          fmt::format("{} networks of {} outputs hold at most {} modules for these "
                      "inputs and targets; use fewer",
                      cmac::kMaxNetworks, cmac::kMaxOutputs, most_groups * most_in_group));
    }
    plan_.groups = std::max((plan_.parts + most_in_group - 1) / most_in_group,
                            std::min({pairings, most_groups, plan_.parts}));
    for (uint32_t group = 0; group < plan_.groups; ++group) {
      const uint32_t modules = (plan_.parts - group + plan_.groups - 1) / plan_.groups;
      const auto pairs = tournament_pairs(plan_.inputs, group % pairings);
      for (uint32_t factor = 0; factor < factors; ++factor) {
        add_node(paired ? pairs[factor] : std::vector{factor},
                 factor_planes(modules * plan_.targets, factor == 0));
      }
    }
  }

  // A product cannot learn from zeros. Slopes tell the modules apart, and a small first factor lets
  // one join in without upsetting the sum.
  std::vector<Plane> factor_planes(uint32_t outputs, bool first) {
    constexpr double kSmall = 0.1;
    constexpr double kSlope = 0.35;
    std::vector<Plane> planes;
    while (planes.size() < outputs) {
      const double size = first ? std::copysign(kSmall, draw(1)) : 1;
      planes.push_back({size, {size * draw(kSlope), size * draw(kSlope)}});
    }
    return planes;
  }

  // Neighbours are paired, level by level. Each node starts as the sum of its children, so that
  // the first errors reach the leaves.
  void add_tree() {
    constexpr double kInputSlope = 0.1;
    place_binary_point();
    plan_.hidden_levels = std::max(*std::max_element(given_.levels.begin(), given_.levels.end()),
                                   plan_.cell_width + 1);
    std::vector<uint32_t> layer;
    for (const uint32_t number : given_.tree) layer.push_back(number - 1);
    while (layer.size() > 1) {
      std::vector<uint32_t> parents;
      for (size_t i = 0; i + 1 < layer.size(); i += 2) {
        parents.push_back(plan_.inputs + parts_.networks.size());
        std::vector<Plane> planes(layer.size() == 2 ? plan_.targets : 1);
        for (Plane& plane : planes) {
          for (size_t side = 0; side < 2; ++side) {
            plane.slopes[side] = layer[i + side] < plan_.inputs ? draw(kInputSlope) : 1;
          }
        }
        add_node({layer[i], layer[i + 1]}, planes);
      }
      if (layer.size() % 2 != 0) parents.push_back(layer.back());
      layer = parents;
    }
  }

  void add_grid_tree() {
    const std::vector<core::InputSettings>& inputs = network_.settings.inputs;
    uint32_t leaves = 1;
    for (uint32_t i = 1; i < plan_.inputs; ++i)
      leaves *= (inputs[i].levels - 1) / plan_.cell_width + 1;
    core::Settings settings =
        unhashed({inputs[0], {(leaves - 1) * plan_.cell_width + 1}}, plan_.targets);
    // With no offset along the second input, neighbouring leaves share no weight.
    settings.offsets = core::Offsets::kSteps;
    settings.steps = {1, 0};
    add(settings);
    for (uint32_t i = 1; i < plan_.inputs; ++i) add(unhashed({inputs[i]}, plan_.targets));
  }

  const Scenario& scenario_;
  const NetworkSection& given_;
  ScaledNetwork network_;
  std::mt19937 random_;
  CompositeParts parts_;
  CompositePlan& plan_ = parts_.plan;
};

}  // namespace

uint64_t CompositeParts::weight_count() const {
  uint64_t count = 0;
  for (const core::Descriptor& each : networks) {
    count += each.usable_words() * each.registers.output_count;
  }
  return count;
}

ScaledNetwork composite_network(const Scenario& scenario, const RowStatistics& statistics) {
  return Composer(scenario, statistics).compose();
}

std::vector<core::Descriptor> resident_networks(const ScaledNetwork& network) {
  return network.composite ? network.composite->networks : std::vector{network.descriptor};
}

}  // namespace cmacsim
