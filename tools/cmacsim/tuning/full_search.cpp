#include "cmacsim/tuning/full_search.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cmacsim/network/compositions.hpp"
#include "cmacsim/scenario/one_for_each.hpp"
#include "cmacsim/tuning/spacing.hpp"
#include "cmacsim/tuning/validation.hpp"
#include "support/text.hpp"

namespace cmacsim {
namespace {

constexpr double kCostOfQuantiles = 0.04;  // their tables and search take area and cycles
constexpr double kCostOfKnees = 0.01;

// A point of the search: a rung on each of these ladders, then one for each input's resolution.
// Rung 0 is the usual value, and each rung up doubles it. Resolution doubles every two rungs, and
// at 0 the range is one cell wide. Quantiles and knees are used on rung 1.
enum Ladder : size_t { kOverlays, kRate, kWeightRange, kQuantiles, kKnees, kFirstInput };
using Rungs = std::vector<int>;

// Narrow weights cannot spare the bits for much headroom.
double usual_weight_range(uint32_t weight_bits) {
  return std::min(16U, 1U << (weight_bits - 6) / 2);
}

uint32_t levels_at(int rung, uint32_t width, bool wraps) {
  const double cells = std::exp2(rung / 2.0);
  if (wraps) return width * std::clamp<long>(std::lround(cells), 1, kMostChosenLevels / width);
  return std::clamp<long>(std::lround(cells * width), 1, kMostChosenLevels);
}

Scenario scenario_at(const Request& given, Scenario scenario, const Rungs& rungs,
                     const std::vector<double>& knees = {}) {
  NetworkSection& network = scenario.network;
  if (rungs[kQuantiles] != 0) network.quantiser = Quantiser::kQuantiles;
  if (rungs[kKnees] != 0) network.knee = knees;
  const double usual_rate = given.series.enabled && network.levels.empty() ? Validation::kSeriesRate
                                                                           : scenario.training.rate;
  given.fill("network.overlays", network.overlays, std::ldexp(network.overlays, rungs[kOverlays]));
  given.fill("training.rate", scenario.training.rate, std::ldexp(usual_rate, rungs[kRate]));
  given.fill("network.weight_range", network.weight_range,
             std::ldexp(usual_weight_range(given.accelerator.weight_bits), rungs[kWeightRange]));
  const uint32_t width = std::min(network.width(), cmac::kMaxOverlays);
  for (size_t i = network.levels.size(); i < network.wrap.size(); ++i) {
    const size_t thresholds = network.threshold_count(i);
    network.levels.push_back(thresholds != 0
                                 ? thresholds + 1
                                 : levels_at(rungs[kFirstInput + i], width, network.wrap[i]));
  }
  return with_category_levels(std::move(scenario));
}

bool may_space_unequally(const Scenario& start) {
  const NetworkSection& network = start.network;
  return network.levels.empty() && network.thresholds.empty() && !network.continuous &&
         !start.series.enabled;
}

// Empty unless some input has a long tail.
std::vector<double> offered_knees(const Request& given, const Scenario& start,
                                  const RowStatistics& statistics) {
  if (!may_space_unequally(start) || given.has("network.knee")) return {};
  std::vector<double> knees;
  for (size_t i = 0; i < statistics.sorted_inputs.size(); ++i) {
    knees.push_back(start.network.wrap[i] || start.network.is_category(i)
                        ? 0
                        : knee_for(statistics.sorted_inputs[i]));
  }
  return *std::max_element(knees.begin(), knees.end()) > 0 ? knees : std::vector<double>();
}

using Limits = std::vector<std::pair<int, int>>;  // the lowest and highest rung of each ladder

Limits limits_for(const Request& given, const Scenario& start, const RowStatistics& statistics,
                  bool has_knees) {
  const bool levels = start.network.levels.empty();
  const auto& inputs = statistics.sorted_inputs;
  bool any_is_uneven = false;
  for (size_t i = 0; i < inputs.size(); ++i)
    any_is_uneven |= !start.network.is_category(i) && lies_unevenly(inputs[i]);
  Limits limits;
  const auto ladder = [&](bool free, int low, int high) {
    limits.emplace_back(free ? low : 0, free ? high : 0);
  };
  ladder(!given.has("network.overlays"), -6, 1);
  // A network that is given in full keeps the usual rate and weight range.
  ladder(levels && !given.has("training.rate"), -4, given.series.enabled ? 5 : 2);
  ladder(levels && !given.has("network.weight_range") &&
             given.accelerator.weight_bits < kBitsWithRangeToSpare,
         -1, 2);
  ladder(may_space_unequally(start) && !given.has("network.quantiser") &&
             !traits_of(given.network.composition).needs_equal_levels && any_is_uneven,
         0, 1);
  ladder(has_knees, 0, 1);
  for (size_t i = 0; i < inputs.size(); ++i)
    ladder(levels && !start.network.is_category(i), -12, 16);
  return limits;
}

// Coordinate descent from the best even resolution.
void descend(LocalSearch<Rungs>& search, const Limits& limits, bool is_series) {
  const auto try_moves = [&](size_t ladder, int stride) {
    std::vector<Rungs> points;
    for (const int rung : {search.best()[ladder] - stride, search.best()[ladder] + stride}) {
      if (rung < limits[ladder].first || rung > limits[ladder].second) continue;
      Rungs& point = points.emplace_back(search.best());
      point[ladder] = rung;
      // Four free runs are too little evidence for a resolution for each lag.
      if (is_series && ladder >= kFirstInput)
        std::fill(point.begin() + kFirstInput, point.end(), rung);
    }
    return search.try_all(points);
  };
  for (int overlays = 0; overlays >= limits[kOverlays].first && !search.found(); --overlays) {
    const auto even = [&](int resolution) {
      Rungs rungs = {overlays, 0, 0, 0, limits[kKnees].second};
      for (size_t ladder = kFirstInput; ladder < limits.size(); ++ladder)
        rungs.push_back(std::clamp(resolution, limits[ladder].first, limits[ladder].second));
      return rungs;
    };
    for (const int resolution : {0, 4, 8, -4})
      search.try_all({even(resolution), even(resolution + 2)});
  }
  for (const Ladder spacing : {kKnees, kQuantiles}) try_moves(spacing, 1);
  for (const int resolution_stride : {2, 2, 2, 1}) {
    for (size_t ladder = limits.size(); ladder-- > 0;) {
      const int stride = ladder >= kFirstInput ? resolution_stride : 1;
      // Twice the stride steps over a bump that is only noise.
      while (try_moves(ladder, stride) || (stride > 1 && try_moves(ladder, 2 * stride))) {
      }
    }
  }
}

std::string plain_choices(const Request& given, const Scenario& chosen) {
  std::vector<std::string> keys = {"network.overlays"};
  if (given.network.levels.empty()) {
    keys.insert(keys.end(), {"network.levels", "network.knee"});
    if (chosen.network.quantiser != Quantiser::kUniform) keys.emplace_back("network.quantiser");
    keys.emplace_back("training.rate");
  }
  keys.emplace_back("training.epochs");
  return choices_made(given, chosen, keys);
}

}  // namespace

Scenario fitted_to_inputs(Scenario scenario, const RowStatistics& statistics,
                          const Columns* columns) {
  NetworkSection& network = scenario.network;
  const size_t inputs = statistics.inputs.size();
  one_for_each("network.levels", network.levels, inputs);
  one_for_each("network.range", network.range, inputs);
  one_for_each("network.wrap", network.wrap, inputs);
  one_for_each("network.thresholds", network.thresholds, inputs);
  one_for_each("network.knee", network.knee, inputs);
  network.range.resize(inputs, {0, 0});
  network.wrap.resize(inputs);
  network.categories.assign(inputs, 0);
  for (size_t i = 0; columns != nullptr && i < inputs; ++i) {
    if ((network.categories[i] = columns->categories(i).size()) == 0) continue;
    refuse_if(traits_of(network.composition).needs_equal_levels, "network.variant",
              fmt::format("this variant works between levels, and {} holds categories; use another",
                          in_quotes(columns->input_name(i))));
    network.range[i] = {-0.5, network.categories[i] - 0.5};
    network.wrap[i] = false;
    if (!network.knee.empty()) network.knee[i] = 0;
    if (!network.thresholds.empty()) network.thresholds[i].clear();
  }
  for (size_t i = 0; i < inputs; ++i) {
    core::InputRange& range = network.range[i];
    const double knee = network.knee_of(i);
    refuse_if(knee != 0 && (knee < table::kMinSpread || network.wrap[i] || scenario.series.enabled),
              "network.knee",
              "an input that wraps, and a time series, need a linear scale, and no knee is under "
              "1e-100; use 0");
    const bool has_thresholds = network.threshold_count(i) != 0;
    const double lowest = has_thresholds ? network.thresholds[i].front() : HUGE_VAL;
    const double highest = has_thresholds ? network.thresholds[i].back() : -HUGE_VAL;
    if (range.low == range.high) {
      refuse_if(network.wrap[i], "network.wrap",
                fmt::format("the data cannot tell where {} wraps; give its network.range",
                            columns != nullptr ? in_quotes(columns->input_name(i)) : "an input"));
      range = {std::min(statistics.inputs[i].low, lowest),
               std::max(statistics.inputs[i].high, highest)};
      if (range.low == range.high) range.high += std::max(1.0, std::abs(range.high));
    }
    refuse_if(lowest < range.low || highest > range.high, "network.thresholds",
              fmt::format("those of input {} leave its range, {} to {}; widen network.range", i + 1,
                          range.low, range.high));
  }
  if (network.knee == std::vector<double>(inputs)) network.knee.clear();
  return scenario;
}

Scenario with_category_levels(Scenario scenario) {
  NetworkSection& network = scenario.network;
  for (size_t i = 0; i < network.levels.size(); ++i) network.levels[i] = network.levels_of(i);
  return scenario;
}

Scenario untuned(const Request& given, const Scenario& start) {
  return scenario_at(given, start, Rungs(kFirstInput + start.network.wrap.size(), 0));
}

Scenario tune(const Request& given, Scenario start, const Dataset& data,
              std::vector<std::string>& notes, const Progress& progress) {
  constexpr double kUsualTrialsPerLadder = 12;
  constexpr size_t kLeastRowsToJudge = 100;  // a shorter log cannot tell either way
  const bool has_epochs = given.has("training.epochs");
  if (given.has("network.overlays") && !start.network.levels.empty() && has_epochs)
    return untuned(given, start);
  if (data.train.size() < Validation::kLeastRows) {
    notes.push_back(fmt::format("There are too few rows to validate on, so it used {}.",
                                plain_choices(given, untuned(given, start))));
    return untuned(given, start);
  }
  const std::vector<double> knees = offered_knees(given, start, data.statistics);
  const Limits limits = limits_for(given, start, data.statistics, !knees.empty());
  Scenario plain = start;
  plain.network.composition = cmac::Composition::kPlain;
  const Validation validation(data);
  LocalSearch<Rungs> search(
      [&](const Rungs& rungs, double to_beat) {
        const Scenario scenario = scenario_at(given, plain, rungs, knees);
        refuse_if(
            !given.has("network.overlays") &&
                scenario.network.overlays > given.accelerator.overlays.value_or(cmac::kMaxOverlays),
            "accelerator.overlays", "no choice of overlays fits; raise this");
        const double factor =
            1 + kCostOfQuantiles * rungs[kQuantiles] + kCostOfKnees * rungs[kKnees];
        Score score = validation.score(
            scenario, has_epochs ? Validation::Epochs::kCutShort : Validation::Epochs::kChosen,
            to_beat / factor);
        score.cost *= factor;
        return score;
      },
      validation.least_gain(),
      [&](size_t tried) {
        show(progress, "Choosing settings",
             std::min(tried / kUsualTrialsPerLadder / limits.size(), 0.99));
      });
  descend(search, limits, given.series.enabled);
  given.fill("training.epochs", plain.training.epochs, search.best_score().epochs);
  start.training = plain.training;

  if (data.split.in_blocks && !data.series && start.network.levels.empty() &&
      start.network.thresholds.empty() && data.train.size() >= kLeastRowsToJudge &&
      !validation.beats_the_mean(scenario_at(given, plain, search.best(), knees))) {
    Rungs least = {-6, -10, 0, 0, 0};
    least.resize(limits.size(), -32);
    given.fill("training.epochs", start.training.epochs, 1);
    Scenario mean = scenario_at(given, start, least);
    notes.push_back(
        fmt::format("On other stretches of time, no network beat the mean by more than signals "
                    "that drift do by chance. So it chose {}, which answers with the mean.",
                    plain_choices(given, mean)));
    return mean;
  }
  Scenario chosen = scenario_at(given, start, search.best(), knees);
  notes.push_back(fmt::format("Chose {} {}.", plain_choices(given, chosen),
                              validation.account_of(search.best_score(), search.trials())));
  return chosen;
}

}  // namespace cmacsim
