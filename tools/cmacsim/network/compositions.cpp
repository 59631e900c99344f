#include "cmacsim/network/compositions.hpp"

#include <fmt/format.h>

#include <numeric>

#include "cmacsim/network/find_grid.hpp"
#include "cmacsim/network/pairing.hpp"

namespace cmacsim {
namespace {

using cmac::Composition;

class Starter {
 public:
  Starter(const Request& given, Scenario scenario, const Dataset& data)
      : given_(given), start_{std::move(scenario)}, data_(data) {}

  Start run() && {
    if (network_.composition == Composition::kPlain) return std::move(start_);
    refuse_if(given_.platform.transfer == cmac::Transfer::kStream, "platform.transfer",
              "works on each result before its next command, so it cannot stream",
              "use \"poll\" or \"interrupt\"");
    refuse_if(training_.momentum != 0, "training.momentum", "has no momentum");
    refuse_if(training_.method != Method::kLms, "training.method", "learns by LMS");
    refuse_if(network_.continuous, "network.continuous", "has stepped bases");
    refuse_if(network_.ideal_hash, "network.ideal_hash", "hashes as the accelerator does");
    const CompositionTraits& traits = traits_of(network_.composition);
    refuse_if(
        traits.needs_equal_levels && !network_.has_equal_levels(),
        network_.quantiser == Quantiser::kUniform ? "network.thresholds" : "network.quantiser",
        "needs equal levels");
    if (!traits.hashes) require_small_networks();
    if (network_.composition == Composition::kSop) start_sum_of_products();
    if (network_.composition == Composition::kHcmac) start_hierarchy();
    if (network_.composition == Composition::kMsCmac) start_grid_tree();
    if (network_.composition == Composition::kDither)
      given_.fill("network.recalls", network_.recalls, 8);
    if (network_.composition == Composition::kMultiResolution) {
      given_.fill("network.resolutions", network_.resolutions, 3);
      start_.stages = network_.resolutions;
    }
    return std::move(start_);
  }

 private:
  void refuse_if(bool refused, const char* key, std::string_view why,
                 std::string_view remedy = "leave this out") const {
    if (!refused) return;
    const std::string& name = kCompositionNames[static_cast<size_t>(network_.composition)];
    throw core::SettingError(key, fmt::format("the variant \"{}\" {}; {}", name, why, remedy));
  }

  // For a setting that the composition decides.
  template <class T, class Value>
  void impose(const char* key, T& setting, const Value& value, std::string_view why) const {
    refuse_if(given_.has(key) && setting != value, key, why);
    setting = value;
  }

  void require_small_networks() {
    impose("network.hash", network_.hash, core::Hash::kNone, "gives every cell its own weight");
    impose("training.smoothing", training_.smoothing, 0, "has no smoothing");
    refuse_if(network_.offsets == core::Offsets::kSteps, "network.offsets",
              "shares the inputs out among its networks", "name a scheme, such as \"spread\"");
  }

  void start_from(uint32_t overlays) {
    constexpr uint32_t kUsualCells = 4;
    constexpr size_t kUsualSteps = 100'000;
    constexpr size_t kMostEpochs = 100;
    refuse_if(inputs_ < 2, "network.variant", "combines inputs, and the data has only one",
              "use \"plain\"");
    given_.fill("network.overlays", network_.overlays,
                std::min(overlays, given_.accelerator.overlays.value_or(overlays)));
    given_.fill("network.weight_range", network_.weight_range, 4);
    given_.fill("training.rate", training_.rate, 1);
    given_.fill("training.epochs", training_.epochs,
                std::min(kUsualSteps / data_.train.size() + 1, kMostEpochs));
    for (size_t i = network_.levels.size(); i < inputs_; ++i) {
      const size_t thresholds = network_.threshold_count(i);
      network_.levels.push_back(thresholds != 0 ? thresholds + 1 : kUsualCells * network_.width());
    }
  }

  void start_sum_of_products() {
    start_from(traits_of(Composition::kSop).explored_overlays);
    given_.fill("network.modules", network_.modules, cmac::kMaxOutputs / data_.train.target_count);
    given_.fill("network.factor_inputs", network_.factor_inputs, 1);
  }

  void start_hierarchy() {
    start_from(traits_of(Composition::kHcmac).explored_overlays);
    given_.fill("network.basis", network_.basis, core::Basis::kGaussian);
    std::vector<uint32_t> columns(inputs_);
    std::iota(columns.begin(), columns.end(), 1);
    if (network_.tree.empty()) {
      network_.tree = order_by_interaction(data_.train);
      start_.other_trees = {columns};
    }
    refuse_if(!std::is_permutation(columns.begin(), columns.end(), network_.tree.begin(),
                                   network_.tree.end()),
              "network.tree", "needs each input once",
              fmt::format("list the numbers 1 to {} in any order", inputs_));
  }

  void start_grid_tree() {
    given_.fill("network.overlays", network_.overlays, 16);
    given_.fill("network.weight_range", network_.weight_range, 2);
    given_.fill("training.epochs", training_.epochs, 1);
    const uint32_t width = network_.overlays;
    constexpr std::string_view kExact = "learns each grid point exactly in one step";
    refuse_if(__builtin_popcount(width) != 1, "network.overlays", kExact, "use a power of two");
    refuse_if(network_.width() != width, "network.cell_width", kExact);
    impose("training.rate", training_.rate, 1.0, kExact);
    impose("network.basis", network_.basis, core::Basis::kBinary, kExact);
    refuse_if(!network_.knee.empty(), "network.knee", "needs equal levels");
    impose("network.wrap", network_.wrap, std::vector<bool>(inputs_), "has no inputs that wrap");
    const std::vector<GridAxis> axes = find_grid(data_, 0.5 / width);
    constexpr std::string_view kFromGrid = "takes its levels and ranges from the grid";
    std::vector<uint32_t> levels;
    for (const auto [first, last, points] : axes) {
      // Grid points lie in the middle of levels 0, width, 2 width, ...
      const double margin = (last - first) / (points - 1) / width / 2;
      core::InputRange& range = network_.range[levels.size()];
      const bool same = range.low == first - margin && range.high == last + margin;
      refuse_if(given_.has("network.range") && !same, "network.range", kFromGrid);
      range = {first - margin, last + margin};
      levels.push_back((points - 1) * width + 1);
    }
    const size_t leaves = data_.train.size() / axes[0].points;
    refuse_if(std::max<size_t>(leaves, axes[0].points) * width > core::kMaxLevels,
              "network.overlays",
              fmt::format("has {} codes, too few for {} leaves of {} points at {} overlays",
                          core::kMaxLevels, leaves, axes[0].points, width),
              "use fewer overlays, or put the input with the most values first in data.inputs");
    impose("network.levels", network_.levels, levels, kFromGrid);
  }

  const Request& given_;
  Start start_;
  const Dataset& data_;
  NetworkSection& network_ = start_.scenario.network;
  TrainingSection& training_ = start_.scenario.training;
  size_t inputs_ = data_.train.input_count;
};

}  // namespace

const CompositionTraits& traits_of(Composition composition) {
  static constexpr std::array<CompositionTraits, 6> kTraits = {{
      // algorithm, header; hashes, as plain, rescaled, equal levels, multiplier; overlays
      {"Plain", "plain.hpp"},
      {"MultiResolution", "multi_resolution.hpp", true, true, true},
      {"SumOfProducts", "sum_of_products.hpp", false, false, true, false, false, 16},
      {"Hierarchy", "hierarchy.hpp", false, false, true, false, true, 32},
      {"GridTree", "grid_tree.hpp", false, false, false, true},
      {"Dither", "dither.hpp", true, true, false, true},
  }};
  return kTraits.at(static_cast<size_t>(composition));
}

Start start_for(const Request& request, Scenario scenario, const Dataset& data) {
  return Starter(request, std::move(scenario), data).run();
}

}  // namespace cmacsim
