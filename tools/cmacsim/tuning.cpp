#include "cmacsim/tuning.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <future>
#include <set>

#include "cmacsim/spacing.hpp"
#include "cmacsim/validation.hpp"

namespace cmacsim {
namespace {

constexpr uint32_t kUsualOverlays = 64;
constexpr double kUsualRate = 0.25;
constexpr uint32_t kEpochsWithoutValidation = 20;
constexpr size_t kMostTrials = 200;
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

Scenario scenario_at(Scenario scenario, const Rungs& rungs, const std::vector<double>& knees = {}) {
  NetworkSection& network = scenario.network;
  if (rungs[kQuantiles] != 0) network.quantiser = Quantiser::kQuantiles;
  if (rungs[kKnees] != 0) network.knee = knees;
  const uint32_t overlays = network.overlays.value_or(std::ldexp(kUsualOverlays, rungs[kOverlays]));
  network.overlays = overlays;
  const double usual_rate =
      scenario.series.active() && network.levels.empty() ? Validation::kSeriesRate : kUsualRate;
  scenario.training.rate = scenario.training.rate.value_or(std::ldexp(usual_rate, rungs[kRate]));
  network.weight_range = network.weight_range.value_or(
      std::ldexp(usual_weight_range(scenario.accelerator.weight_bits), rungs[kWeightRange]));
  const uint32_t width = std::min(network.cell_width.value_or(overlays), cmac::kMaxOverlays);
  for (size_t i = network.levels.size(); i < network.wrap.size(); ++i) {
    const size_t thresholds = network.thresholds.empty() ? 0 : network.thresholds[i].size();
    network.levels.push_back(thresholds != 0
                                 ? thresholds + 1
                                 : levels_at(rungs[kFirstInput + i], width, network.wrap[i]));
  }
  return scenario;
}

bool may_space_unequally(const Scenario& given) {
  const NetworkSection& network = given.network;
  return network.levels.empty() && network.thresholds.empty() && !network.continuous &&
         !given.series.active();
}

// Empty unless some input has a long tail.
std::vector<double> offered_knees(const Scenario& given, const RowStatistics& statistics) {
  if (!may_space_unequally(given) || given.has("network.knee")) return {};
  std::vector<double> knees;
  for (size_t i = 0; i < statistics.sorted_inputs.size(); ++i) {
    knees.push_back(given.network.wrap[i] ? 0 : knee_for(statistics.sorted_inputs[i]));
  }
  return *std::max_element(knees.begin(), knees.end()) > 0 ? knees : std::vector<double>();
}

// Coordinate descent from the best even resolution.
class Search {
 public:
  Search(const Scenario& given, const Validation& validation, const RowStatistics& statistics,
         const Progress& progress)
      : given_(given),
        validation_(validation),
        knees_(offered_knees(given, statistics)),
        progress_(progress) {
    const bool levels = given.network.levels.empty();
    const auto ladder = [&](bool free, int low, int high) {
      limits_.emplace_back(free ? low : 0, free ? high : 0);
    };
    ladder(!given.network.overlays, -6, 1);
    // A network that is given in full keeps the usual rate and weight range.
    ladder(levels && !given.training.rate, -4, given.series.active() ? 5 : 2);
    ladder(levels && !given.network.weight_range &&
               given.accelerator.weight_bits < kBitsWithRangeToSpare,
           -1, 2);
    const auto& inputs = statistics.sorted_inputs;
    ladder(may_space_unequally(given) && !given.has("network.quantiser") &&
               std::any_of(inputs.begin(), inputs.end(), lies_unevenly),
           0, 1);
    ladder(!knees_.empty(), 0, 1);
    for (size_t i = 0; i < given.network.wrap.size(); ++i) ladder(levels, -12, 16);
    best_.assign(limits_.size(), 0);
  }

  void run() {
    const int fewest_overlays = limits_[kOverlays].first;
    for (int overlays = 0; overlays >= fewest_overlays && !found(); --overlays) start(overlays);
    if (!found()) std::rethrow_exception(first_refusal_);
    for (const int resolution_stride : {2, 2, 2, 1}) {
      for (size_t ladder = limits_.size(); ladder-- > 0;) {
        const int stride = ladder >= kFirstInput ? resolution_stride : 1;
        // Twice the stride steps over a bump that is only noise.
        while (try_all(moves(ladder, stride)) ||
               (stride > 1 && try_all(moves(ladder, 2 * stride)))) {
        }
      }
    }
  }

  Scenario best() const { return scenario_at(given_, best_, knees_); }
  const Score& best_score() const { return best_score_; }
  size_t trials() const { return trials_; }

 private:
  bool found() const { return std::isfinite(best_score_.cost); }

  void start(int overlays) {
    const auto even = [&](int resolution) {
      Rungs rungs(kFirstInput, 0);
      rungs[kOverlays] = overlays;
      rungs[kKnees] = limits_[kKnees].second;
      rungs.resize(limits_.size(), given_.network.levels.empty() ? resolution : 0);
      return rungs;
    };
    for (const int resolution : {0, 4, 8, -4}) try_all({even(resolution), even(resolution + 2)});
    if (!found()) return;
    for (const Ladder spacing : {kKnees, kQuantiles}) try_all(moves(spacing, 1));
  }

  std::vector<Rungs> moves(size_t ladder, int stride) const {
    std::vector<Rungs> points;
    for (const int rung : {best_[ladder] - stride, best_[ladder] + stride}) {
      if (rung < limits_[ladder].first || rung > limits_[ladder].second) continue;
      Rungs& point = points.emplace_back(best_);
      point[ladder] = rung;
      // Four free runs are too little evidence for a resolution for each lag.
      if (given_.series.active() && ladder >= kFirstInput) {
        std::fill(point.begin() + kFirstInput, point.end(), rung);
      }
    }
    return points;
  }

  Score score(const Rungs& rungs) const {
    const Scenario scenario = scenario_at(given_, rungs, knees_);
    const uint32_t most_overlays = scenario.accelerator.overlays.value_or(cmac::kMaxOverlays);
    if (!given_.network.overlays && scenario.network.overlays > most_overlays) {
      throw core::SettingError("accelerator.overlays", "no choice of overlays fits; raise this");
    }
    Score score = validation_.score(scenario);
    score.cost *= 1 + kCostOfQuantiles * rungs[kQuantiles] + kCostOfKnees * rungs[kKnees];
    return score;
  }

  // Scores the points side by side, and returns whether any was better.
  bool try_all(const std::vector<Rungs>& points) {
    std::vector<std::pair<Rungs, std::future<Score>>> running;
    for (const Rungs& rungs : points) {
      if (tried_.size() >= kMostTrials || !tried_.insert(rungs).second) continue;
      running.emplace_back(rungs, std::async(std::launch::async, &Search::score, this, rungs));
    }
    const double to_beat = best_score_.cost * (1 - validation_.least_gain());
    bool improved = false;
    for (auto& [rungs, future] : running) {
      try {
        const Score score = future.get();
        ++trials_;
        if (score.cost >= std::min(to_beat, best_score_.cost)) continue;
        best_ = rungs;
        best_score_ = score;
        improved = true;
      } catch (const core::SettingError&) {
        if (!first_refusal_) first_refusal_ = std::current_exception();
      }
    }
    constexpr double kUsualTrialsPerLadder = 12;
    const double expected = std::min<double>(kUsualTrialsPerLadder * limits_.size(), kMostTrials);
    if (progress_) progress_("Choosing settings", std::min(tried_.size() / expected, 0.99));
    return improved;
  }

  const Scenario& given_;
  const Validation& validation_;
  std::vector<double> knees_;
  const Progress& progress_;
  std::vector<std::pair<int, int>> limits_;
  std::set<Rungs> tried_;
  size_t trials_ = 0;
  Rungs best_;
  Score best_score_;
  std::exception_ptr first_refusal_;
};

std::string choices_made(const Scenario& given, const Scenario& chosen) {
  std::vector<std::string> choices;
  const auto add = [&](const char* name, const auto& before, const auto& after) {
    if (!before && after) choices.push_back(fmt::format("{} = {}", name, *after));
  };
  add("overlays", given.network.overlays, chosen.network.overlays);
  if (given.network.levels.empty()) {
    choices.push_back(fmt::format("levels = [{}]", fmt::join(chosen.network.levels, ", ")));
    if (chosen.network.knee != given.network.knee) {
      choices.push_back(fmt::format("knee = [{}]", fmt::join(chosen.network.knee, ", ")));
    }
    if (chosen.network.quantiser != given.network.quantiser) {
      choices.emplace_back("quantiser = \"quantiles\"");
    }
    add("rate", given.training.rate, chosen.training.rate);
  }
  add("epochs", given.training.epochs, chosen.training.epochs);
  return fmt::to_string(fmt::join(choices, ", "));
}

Scenario answering_the_mean(const Scenario& given) {
  Rungs rungs(kFirstInput, 0);
  rungs[kOverlays] = -6;
  rungs[kRate] = -10;
  rungs.resize(kFirstInput + given.network.wrap.size(), -32);
  Scenario chosen = scenario_at(given, rungs);
  chosen.training.epochs = given.training.epochs.value_or(1);
  chosen.notes.push_back(fmt::format(
      "On other stretches of time, no network beat the mean by more than signals that drift do by "
      "chance. So it chose {}, which answers with the mean.",
      choices_made(given, chosen)));
  return chosen;
}

}  // namespace

Scenario untuned(const Scenario& scenario) {
  return scenario_at(scenario, Rungs(kFirstInput + scenario.network.wrap.size(), 0));
}

Scenario tune(const Scenario& scenario, const Dataset& data, const Progress& progress) {
  const Rows& train = data.train;
  const NetworkSection& network = scenario.network;
  Scenario chosen = untuned(scenario);
  if (network.overlays && !network.levels.empty() && scenario.training.epochs) return chosen;
  if (train.size() < Validation::kLeastRows) {
    chosen.training.epochs = scenario.training.epochs.value_or(kEpochsWithoutValidation);
    chosen.notes.push_back(fmt::format("There are too few rows to validate on, so it used {}.",
                                       choices_made(scenario, chosen)));
    return chosen;
  }
  const RowStatistics statistics(train);
  const Validation validation(data, statistics);
  Search search(scenario, validation, statistics, progress);
  search.run();
  chosen = search.best();
  chosen.training.epochs = scenario.training.epochs.value_or(search.best_score().epochs);
  // A short log cannot tell either way.
  constexpr size_t kLeastRowsToJudge = 100;
  if (data.split.in_blocks && !data.series && network.levels.empty() &&
      network.thresholds.empty() && train.size() >= kLeastRowsToJudge &&
      !validation.beats_the_mean(chosen)) {
    return answering_the_mean(scenario);
  }
  chosen.notes.push_back(fmt::format("Chose {} (best of {} tried; {}RMSE {:.4g} {}).",
                                     choices_made(scenario, chosen), search.trials(),
                                     data.series ? "free-run " : "", search.best_score().rmse,
                                     validation.description()));
  return chosen;
}

}  // namespace cmacsim
