#include "cmacsim/composite/variant_search.hpp"

#include <fmt/format.h>

#include <cmath>

#include "cmacsim/validation.hpp"

namespace cmacsim {
namespace {

// Scales one setting by 2 or a half. False if that would take it out of its useful range.
using Rescale = bool (*)(Scenario&, double);

bool rescale_levels(Scenario& scenario, double factor) {
  constexpr double kMostLevels = 4096;
  NetworkSection& network = scenario.network;
  const std::vector<uint32_t> before = network.levels;
  for (size_t i = 0; i < before.size(); ++i) {
    if (!network.thresholds.empty() && !network.thresholds[i].empty()) continue;
    network.levels[i] = std::clamp(before[i] * factor, 1.0, kMostLevels);
  }
  return network.levels != before;
}

bool rescale_rate(Scenario& scenario, double factor) {
  const double rate = scenario.training.rate.value_or(0) * factor;
  scenario.training.rate = rate;
  return rate >= 1.0 / 64 && rate <= 1;
}

bool halve_epochs(Scenario& scenario, double factor) {
  const uint32_t epochs = scenario.training.epochs.value_or(0) / 2;
  scenario.training.epochs = epochs;
  return factor < 1 && epochs != 0;
}

class VariantSearch {
 public:
  VariantSearch(const Scenario& start, const Dataset& data, const Progress& progress)
      : statistics_(data.train), validation_(data, statistics_), progress_(progress) {
    best_ = start;
    best_score_ = score(start);
  }

  bool adopt_if_better(const Scenario& candidate) try {
    constexpr double kLeastGain = 0.01;
    const Score tried = score(candidate);
    if (!(tried.cost < best_score_.cost * (1 - kLeastGain))) return false;
    best_ = candidate;
    best_score_ = tried;
    return true;
  } catch (const core::SettingError&) {
    return false;
  }

  void climb(Rescale rescale) {
    for (const double factor : {2.0, 0.5}) {
      bool moved = false;
      for (Scenario next = best_; rescale(next, factor) && adopt_if_better(next);) moved = true;
      if (moved) return;
    }
  }

  const Scenario& best() const { return best_; }
  std::string basis_of_choice() const {
    return fmt::format("best of {} tried; RMSE {:.4g} {}", trials_, best_score_.rmse,
                       validation_.description());
  }

 private:
  Score score(const Scenario& candidate) {
    constexpr double kUsualTrials = 10;
    if (progress_) progress_("Choosing settings", std::min(trials_ / kUsualTrials, 0.99));
    ++trials_;
    return validation_.score_composite(candidate);
  }

  RowStatistics statistics_;
  Validation validation_;
  const Progress& progress_;
  size_t trials_ = 0;
  Scenario best_;
  Score best_score_;
};

}  // namespace

Scenario search_variant(const Scenario& given, const Scenario& start,
                        const std::vector<std::vector<uint32_t>>& trees, const Dataset& data,
                        const Progress& progress) {
  const bool levels = given.network.levels.empty();
  const bool rate = !given.training.rate;
  const bool epochs = !given.training.epochs;
  if (!(levels || rate || epochs || !trees.empty())) return start;
  Scenario chosen = start;
  std::string reason = "there are too few rows to validate on";
  if (data.train.size() >= Validation::kLeastRows) {
    VariantSearch search(start, data, progress);
    for (const std::vector<uint32_t>& tree : trees) {
      chosen.network.tree = tree;
      if (tree != start.network.tree) search.adopt_if_better(chosen);
    }
    if (levels) search.climb(rescale_levels);
    if (rate) search.climb(rescale_rate);
    if (epochs) search.climb(halve_epochs);
    chosen = search.best();
    reason = search.basis_of_choice();
  }
  std::vector<std::string> choices;
  if (!trees.empty())
    choices.push_back(fmt::format("tree = [{}]", fmt::join(chosen.network.tree, ", ")));
  if (levels)
    choices.push_back(fmt::format("levels = [{}]", fmt::join(chosen.network.levels, ", ")));
  if (rate) choices.push_back(fmt::format("rate = {}", chosen.training.rate.value_or(0)));
  if (epochs) choices.push_back(fmt::format("epochs = {}", chosen.training.epochs.value_or(0)));
  chosen.notes.push_back(fmt::format("Chose {} ({}).", fmt::join(choices, ", "), reason));
  return chosen;
}

}  // namespace cmacsim
