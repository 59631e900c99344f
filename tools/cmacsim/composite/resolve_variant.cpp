#include "cmacsim/composite/resolve_variant.hpp"

#include <fmt/format.h>

#include <numeric>

#include "cmacsim/composite/composite.hpp"
#include "cmacsim/composite/find_grid.hpp"
#include "cmacsim/composite/pairing.hpp"
#include "cmacsim/composite/variant_search.hpp"
#include "cmacsim/tuning.hpp"

namespace cmacsim {
namespace {

using cmac::Variant;

class VariantResolver {
 public:
  VariantResolver(Scenario scenario, const Dataset& data, const Progress& progress)
      : given_(scenario), scenario_(std::move(scenario)), data_(data), progress_(progress) {}

  Scenario run() && {
    refuse_if(scenario_.platform.transfer == testbench::Transfer::kStream, "platform.transfer",
              "works on each result before its next command, so it cannot stream",
              "use \"poll\" or \"interrupt\"");
    refuse_if(!training_.resume.empty(), "training.resume", "has no saved form", "leave this out");
    refuse_if(training_.momentum != 0, "training.momentum", "has no momentum", "leave this out");
    refuse_if(training_.method != Method::kLms, "training.method", "learns by LMS",
              "leave this out");
    refuse_if(network_.continuous, "network.continuous", "has stepped bases", "leave this out");
    refuse_if(network_.ideal_hash, "network.ideal_hash", "hashes as the accelerator does",
              "leave this out");
    refuse_if(scenario_.inspect.active(), "network.variant",
              "has no single set of addresses to inspect", "use \"plain\"");
    refuse_if(inputs_ > cmac::kMaxInputs, "data.inputs", "takes at most 16 inputs", "use fewer");
    refuse_if(data_.train.target_count > cmac::kMaxOutputs, "data.targets",
              "takes at most 8 targets", "use fewer");
    if (network_.variant == Variant::kMultiResolution) resolve_multi_resolution();
    if (network_.variant == Variant::kSop) resolve_sum_of_products();
    if (network_.variant == Variant::kHcmac) resolve_hierarchy();
    if (network_.variant == Variant::kMsCmac) resolve_grid_tree();
    if (network_.variant == Variant::kDither) resolve_dither();
    return std::move(scenario_);
  }

 private:
  template <class T, class Value>
  static void fill(std::optional<T>& setting, Value usual) {
    setting = setting.value_or(usual);
  }

  void refuse_if(bool refused, const char* key, std::string_view why,
                 std::string_view remedy) const {
    if (!refused) return;
    const std::string& name = kVariantNames[static_cast<size_t>(network_.variant)];
    throw core::SettingError(key, fmt::format("the variant \"{}\" {}; {}", name, why, remedy));
  }

  // For a setting that the variant decides.
  template <class T, class Value>
  void impose(const char* key, T& setting, const Value& value, std::string_view why) const {
    refuse_if(given_.has(key) && setting != value, key, why, "leave this out");
    setting = value;
  }

  void require_equal_levels() const {
    const bool has_thresholds = std::any_of(network_.thresholds.begin(), network_.thresholds.end(),
                                            [](const auto& list) { return !list.empty(); });
    refuse_if(has_thresholds || network_.quantiser != Quantiser::kUniform,
              has_thresholds ? "network.thresholds" : "network.quantiser", "needs equal levels",
              "leave this out");
  }

  void require_small_networks() {
    impose("network.hash", network_.hash, core::Hash::kNone, "gives every cell its own weight");
    impose("training.smoothing", training_.smoothing, 0, "has no smoothing");
    refuse_if(network_.offsets == core::Offsets::kSteps, "network.offsets",
              "shares the inputs out among its networks", "name a scheme, such as \"spread\"");
  }

  void search(const std::vector<std::vector<uint32_t>>& trees = {}) {
    scenario_ = search_variant(given_, scenario_, trees, data_, progress_);
  }

  void tune_as_plain() {
    const Variant variant = std::exchange(network_.variant, Variant::kPlain);
    scenario_ = tune(scenario_, data_, progress_);
    network_.variant = variant;
  }

  void resolve_dither() {
    require_equal_levels();
    fill(network_.recalls, 8);
    scenario_.places.emplace("network.quantiser", scenario_.file.string());  // so it stays uniform
    tune_as_plain();
  }

  // The best plain network is where the search starts.
  void resolve_multi_resolution() {
    fill(network_.resolutions, 3);
    tune_as_plain();
    scenario_.notes = given_.notes;
    training_.epochs = given_.training.epochs.value_or(training_.epochs.value_or(1) *
                                                       network_.resolutions.value_or(1));
    search();
  }

  void start_from(uint32_t overlays) {
    constexpr uint32_t kUsualCells = 4;
    constexpr size_t kUsualSteps = 100'000;
    constexpr size_t kMostEpochs = 100;
    refuse_if(inputs_ < 2, "network.variant", "combines inputs, and the data has only one",
              "use \"plain\"");
    require_small_networks();
    fill(network_.overlays, std::min(overlays, scenario_.accelerator.overlays.value_or(overlays)));
    fill(network_.weight_range, 4);
    fill(training_.rate, 1);
    fill(training_.epochs, std::min(kUsualSteps / data_.train.size() + 1, kMostEpochs));
    const uint32_t width = network_.cell_width.value_or(network_.overlays.value_or(1));
    for (size_t i = network_.levels.size(); i < inputs_; ++i) {
      const size_t thresholds = network_.thresholds.empty() ? 0 : network_.thresholds[i].size();
      network_.levels.push_back(thresholds != 0 ? thresholds + 1 : kUsualCells * width);
    }
  }

  void resolve_sum_of_products() {
    start_from(16);
    fill(network_.modules, cmac::kMaxOutputs / data_.train.target_count);
    fill(network_.factor_inputs, 1);
    search();
  }

  void resolve_hierarchy() {
    start_from(32);
    if (!given_.has("network.basis")) network_.basis = core::Basis::kGaussian;
    std::vector<uint32_t> columns(inputs_);
    std::iota(columns.begin(), columns.end(), 1);
    if (network_.tree.empty()) {
      network_.tree = order_by_interaction(data_.train);
      return search({columns});
    }
    refuse_if(!std::is_permutation(columns.begin(), columns.end(), network_.tree.begin(),
                                   network_.tree.end()),
              "network.tree", "needs each input once",
              fmt::format("list the numbers 1 to {} in any order", inputs_));
    search();
  }

  void resolve_grid_tree() {
    require_small_networks();
    require_equal_levels();
    fill(network_.overlays, 16);
    fill(network_.weight_range, 2);
    fill(training_.epochs, 1);
    const uint32_t width = network_.overlays.value_or(1);
    constexpr std::string_view kExact = "learns each grid point exactly in one step";
    refuse_if(__builtin_popcount(width) != 1, "network.overlays", kExact, "use a power of two");
    refuse_if(network_.cell_width.value_or(width) != width, "network.cell_width", kExact,
              "leave this out");
    impose("training.rate", training_.rate, 1.0, kExact);
    impose("network.basis", network_.basis, core::Basis::kBinary, kExact);
    refuse_if(!network_.knee.empty(), "network.knee", "needs equal levels", "leave this out");
    impose("network.wrap", network_.wrap, std::vector<bool>(inputs_), "has no inputs that wrap");
    const std::vector<GridAxis> axes = find_grid(data_, 0.5 / width);
    constexpr std::string_view kFromGrid = "takes its levels and ranges from the grid";
    std::vector<uint32_t> levels;
    for (const auto [first, last, points] : axes) {
      // Grid points lie in the middle of levels 0, width, 2 width, ...
      const double margin = (last - first) / (points - 1) / width / 2;
      std::optional<core::InputRange>& range = network_.range[levels.size()];
      const bool same = range && range->low == first - margin && range->high == last + margin;
      refuse_if(given_.has("network.range") && !same, "network.range", kFromGrid, "leave this out");
      range = {first - margin, last + margin};
      levels.push_back((points - 1) * width + 1);
    }
    const size_t leaves = data_.train.size() / axes[0].points;
    refuse_if(std::max<size_t>(leaves, axes[0].points) * width > core::kMaxLevels,
              "network.overlays",
              fmt::format("has {} codes, too few for {} leaves of {} points at {} overlays",
                          core::kMaxLevels, leaves, axes[0].points, width),
              "use fewer overlays, or put the input with the most values first in data.inputs");
    // The ranges that were noted have just been replaced.
    scenario_.notes.clear();
    impose("network.levels", network_.levels, levels, kFromGrid);
  }

  const Scenario given_;
  Scenario scenario_;
  const Dataset& data_;
  const Progress& progress_;
  NetworkSection& network_ = scenario_.network;
  TrainingSection& training_ = scenario_.training;
  size_t inputs_ = data_.train.input_count;
};

}  // namespace

Scenario resolve_variant(Scenario scenario, const Dataset& data, const Progress& progress) {
  return VariantResolver(std::move(scenario), data, progress).run();
}

void require_plain(const Scenario& scenario, const char* command) {
  if (scenario.network.variant == cmac::Variant::kPlain) return;
  throw scenario.locate(
      {"network.variant",
       fmt::format("a composite network is several networks and the firmware that joins "
                   "them, and {} takes a single one; use \"plain\"",
                   command)});
}

}  // namespace cmacsim
