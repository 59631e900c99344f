#include "cmacsim/network/composer.hpp"

#include <fmt/format.h>

#include <cmath>
#include <random>

#include "cmacsim/network/initial_weights.hpp"

namespace cmacsim {
namespace {

using cmac::CompositePlan;

core::Settings plain_settings(const Scenario& scenario, const Thresholds& thresholds,
                              size_t outputs) {
  const NetworkSection& network = scenario.network;
  core::Settings settings;
  for (size_t i = 0; i < network.levels.size(); ++i) {
    settings.inputs.push_back(
        {network.levels_of(i), network.wrap.at(i), thresholds.at(i), network.knee_of(i)});
  }
  settings.outputs = outputs;
  settings.overlays = network.overlays;
  settings.cell_width = network.cell_width;
  settings.offsets = network.offsets;
  settings.steps = network.steps;
  settings.hash = network.hash;
  settings.polynomial = network.polynomial;
  settings.weights = network.weights;
  settings.layout = network.layout;
  settings.basis = network.basis;
  settings.seed = scenario.training.seed;
  settings.rate = scenario.training.rate;
  settings.smoothing = scenario.training.smoothing;
  settings.multiplier = scenario.accelerator.multiplier;
  return settings;
}

// Where input i's levels meet, in the user's units; empty for equal levels.
std::vector<double> level_boundaries(const NetworkSection& network, size_t i,
                                     const std::vector<double>& sorted) {
  if (network.threshold_count(i) != 0) return network.thresholds[i];
  if (network.is_category(i)) return {};
  std::vector<double> boundaries;
  for (size_t level = 1; network.quantiser == Quantiser::kQuantiles && level < network.levels[i];
       ++level) {
    boundaries.push_back(sorted[level * sorted.size() / network.levels[i]]);
  }
  return boundaries;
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
  Composer(const Scenario& scenario, const Thresholds& thresholds,
           const std::vector<core::OutputScale>& scales)
      : given_(scenario.network),
        plain_(plain_settings(scenario, thresholds, scales.size())),
        network_{plain_.inputs, given_.range, scales, scenario.accelerator.weight_bits, {}, {}, {}},
        random_(scenario.training.seed) {
    refuse_if(plain_.inputs.size() > cmac::kMaxInputs, "data.inputs",
              "a network takes at most 16; use fewer");
    plan_.composition = given_.composition;
    plan_.inputs = plain_.inputs.size();
    plan_.targets = plain_.outputs;
    plan_.cell_width = plain_.width();
  }

  Network compose() && {
    using cmac::Composition;
    if (plan_.composition == Composition::kPlain) add(plain_);
    if (plan_.composition == Composition::kMultiResolution) add_resolutions();
    if (plan_.composition == Composition::kSop) add_factors();
    if (plan_.composition == Composition::kHcmac) add_tree();
    if (plan_.composition == Composition::kMsCmac) add_grid_tree();
    if (plan_.composition == Composition::kDither) add_dithered();
    plan_.networks = network_.parts.size();
    plan_.kept_networks = plan_.composition == Composition::kMsCmac ? 1 : plan_.networks;
    for (uint32_t i = 0; i < plan_.inputs; ++i) {
      plan_.levels[i] = network_.inputs[i].levels;
      plan_.wrapping |= network_.inputs[i].wraps << i;
    }
    return std::move(network_);
  }

 private:
  uint64_t weights_left() const { return given_.weights - network_.weight_count() / plan_.targets; }

  // A network of few inputs gives every cell a weight of its own.
  core::Settings unhashed(std::vector<core::InputSettings> inputs, uint32_t outputs) const {
    core::Settings settings = plain_;
    settings.inputs = std::move(inputs);
    settings.outputs = outputs;
    settings.hash = core::Hash::kNone;
    settings.polynomial = 0;
    const double weights = core::weights_without_hashing(settings);
    const double used = settings.layout == core::Layout::kShared
                            ? weights
                            : weights / (1U << cmac::clog2(settings.overlays)) * settings.overlays;
    refuse_if(used * outputs / plan_.targets > weights_left(), "network.weights",
              fmt::format(
                  "this variant does not hash, and needs more than {} weights; raise this, or use "
                  "fewer levels",
                  given_.weights));
    settings.weights = weights;
    return settings;
  }

  void add(const core::Settings& settings) {
    network_.parts.push_back({settings, core::describe(settings)});
  }

  // Each network has half the overlays and cell width of the one before. Their levels stay the
  // same, since a finer network could not smooth out the steps of coarser levels. Each gets an even
  // share of the memory that is left, or less if that needs no hash.
  void add_resolutions() {
    plan_.parts = given_.resolutions;
    for (uint32_t n = 0; n < plan_.parts; ++n) {
      const uint64_t share = std::max<uint64_t>(weights_left() / (plan_.parts - n), 1);
      core::Settings settings = plain_;
      settings.weights = 1U << std::ilogb(share);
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
    plan_.parts = given_.recalls;
    for (core::InputSettings& input : network_.inputs) {
      input.levels *= plan_.parts;
      refuse_if(input.levels > core::kMaxLevels, "network.recalls",
                fmt::format("levels times recalls is {}, and a code holds {}; use fewer",
                            input.levels, core::kMaxLevels));
    }
    add(plain_);
  }

  // Products need a binary point. 1.0 stands for each target's largest deviation.
  void place_binary_point() {
    constexpr int kFewestBits = 6;
    constexpr int kMostBits = 24;  // keeps sums of squares within 64 bits
    const double largest = std::ldexp(plain_.overlays, network_.weight_bits - 1);
    const double headroom = given_.weight_range;
    plan_.fraction_bits = std::clamp(std::ilogb(largest / headroom), kFewestBits, kMostBits);
    for (core::OutputScale& scale : network_.scales) scale.unit *= largest / headroom / one();
  }

  double one() const { return std::ldexp(1, plan_.fraction_bits); }
  double draw(double reach) { return reach * (std::ldexp(random_(), -31) - 1); }

  // A network that reads `sources`, with its outputs starting as the given planes.
  void add_node(const std::vector<uint32_t>& sources, const std::vector<Plane>& planes) {
    uint8_t* listed = plan_.sources[network_.parts.size()];
    listed[1] = CompositePlan::kNoSource;
    std::copy(sources.begin(), sources.end(), listed);
    std::vector<core::InputSettings> inputs(sources.size(), {plan_.hidden_levels});
    for (size_t i = 0; i < sources.size(); ++i) {
      if (sources[i] < plan_.inputs) inputs[i] = plain_.inputs[sources[i]];
    }
    add(unhashed(inputs, planes.size()));
    append_weights(network_.weights, network_.parts.back().descriptor, planes, one(),
                   network_.weight_bits);
  }

  void add_factors() {
    place_binary_point();
    plan_.parts = given_.modules;
    plan_.modules = 1;
    const bool paired = given_.factor_inputs == 2;
    const uint32_t factors = paired ? (plan_.inputs + 1) / 2 : plan_.inputs;
    const uint32_t pairings = paired ? (plan_.inputs - 1) | 1 : 1;
    const uint32_t most_groups = cmac::kMaxNetworks / factors;
    const uint32_t most_in_group = cmac::kMaxOutputs / plan_.targets;
    refuse_if(plan_.parts > most_groups * most_in_group, "network.modules",
              fmt::format(
                  "{} networks of {} outputs hold at most {} modules for these inputs and targets; "
                  "use fewer",
                  cmac::kMaxNetworks, cmac::kMaxOutputs, most_groups * most_in_group));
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
        parents.push_back(plan_.inputs + network_.parts.size());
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
    const std::vector<core::InputSettings>& inputs = plain_.inputs;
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

  const NetworkSection& given_;
  core::Settings plain_;
  Network network_;
  std::mt19937 random_;
  CompositePlan& plan_ = network_.combination;
};

}  // namespace

Network compose(const Scenario& scenario, const Thresholds& thresholds,
                const std::vector<core::OutputScale>& scales) {
  return Composer(scenario, thresholds, scales).compose();
}

Network compose(const Scenario& scenario, const RowStatistics& statistics) {
  const NetworkSection& network = scenario.network;
  Thresholds thresholds;
  for (size_t i = 0; i < network.levels.size(); ++i) {
    thresholds.push_back(
        core::encode_thresholds(level_boundaries(network, i, statistics.sorted_inputs[i]),
                                network.range.at(i), network.knee_of(i)));
  }
  std::vector<core::OutputScale> scales;
  for (const core::InputRange range : statistics.targets) {
    const double center = scenario.training.center ? statistics.target_means[scales.size()] : 0;
    scales.push_back(core::OutputScale::fit(
        center, std::max(range.high - center, center - range.low), network.weight_range,
        network.overlays, scenario.accelerator.weight_bits));
  }
  return compose(scenario, thresholds, scales);
}

Network scheduled(Network network, const TrainingSection& training, size_t rows) {
  CompositePlan& plan = network.combination;
  plan.steps = std::clamp<uint64_t>(rows * training.epochs, 1, INT32_MAX);
  // Every module of a sum of products can join in the first quarter.
  const uint32_t stages =
      std::max(plan.parts, 1U) * (plan.composition == cmac::Composition::kSop ? 4 : 1);
  plan.stage_steps = std::max(plan.steps / stages, 1U);
  double squares = 0;
  for (const core::OutputScale& scale : network.scales) squares += scale.unit * scale.unit;
  plan.goal = std::min(std::ldexp(2, plan.fraction_bits),
                       training.goal_rmse / std::sqrt(squares / plan.targets));
  return network;
}

}  // namespace cmacsim
