#include "cmacsim/explore/adapt.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "cmacsim/resolve.hpp"
#include "cmacsim/tuning.hpp"

namespace cmacsim::explore {
namespace {

constexpr int kMostSetbacks = 5;
constexpr int kMostRepeats = 8;

// Multiplies one setting, or all the levels, by a factor.
using Move = std::function<void(Scenario&, double factor)>;

uint32_t width_of(const NetworkSection& network) {
  return network.cell_width.value_or(network.overlays.value_or(1));
}

void scale_levels(NetworkSection& network, size_t input, double factor) {
  const size_t thresholds = network.thresholds.empty() ? 0 : network.thresholds[input].size();
  const uint32_t step = network.wrap[input] ? width_of(network) : 1;
  const long steps = std::lround(network.levels[input] * factor / step);
  network.levels[input] =
      thresholds != 0 ? thresholds + 1
                      : step * std::clamp<long>(steps, 1, std::max(kMostChosenLevels / step, 1U));
}

void scale_all_levels(Scenario& scenario, double factor) {
  for (size_t input = 0; input < scenario.network.levels.size(); ++input) {
    scale_levels(scenario.network, input, factor);
  }
}

// With as many cells along each input as `similar` has.
Scenario first_guess(Scenario scenario, const Scenario& similar, const Dataset& data) {
  NetworkSection& network = scenario.network;
  network.overlays = network.overlays.value_or(similar.network.overlays.value_or(1));
  network.levels = similar.network.levels;
  if (!scenario.has("network.knee")) network.knee = similar.network.knee;
  if (!scenario.has("network.quantiser")) network.quantiser = similar.network.quantiser;
  if (!scenario.training.rate) scenario.training.rate = similar.training.rate;
  if (!network.weight_range &&
      scenario.accelerator.weight_bits == similar.accelerator.weight_bits) {
    network.weight_range = similar.network.weight_range;
  }
  if (!scenario.training.epochs) scenario.training.epochs = similar.training.epochs.value_or(1);
  if (network.tree.empty()) network.tree = similar.network.tree;
  scenario = resolve(std::move(scenario), data);
  scale_all_levels(scenario, 1.0 * width_of(scenario.network) / width_of(similar.network));
  return scenario;
}

std::vector<Move> moves_for(const Scenario& given, size_t inputs, size_t turn) {
  std::vector<Move> moves;
  if (!given.training.rate) {
    moves.emplace_back([](Scenario& scenario, double factor) {
      scenario.training.rate = std::min(scenario.training.rate.value_or(0) * factor, 1.0);
    });
  }
  for (size_t input = 0; input < inputs; ++input) {
    moves.emplace_back([input](Scenario& scenario, double factor) {
      scale_levels(scenario.network, input, factor);
    });
  }
  std::rotate(moves.begin(), moves.begin() + turn % moves.size(), moves.end());
  if (!given.network.weight_range && given.accelerator.weight_bits < kBitsWithRangeToSpare) {
    moves.insert(moves.begin(), [](Scenario& scenario, double factor) {
      std::optional<double>& range = scenario.network.weight_range;
      range = std::max(range.value_or(1) * factor, 1.0);
    });
  }
  moves.insert(moves.begin(), scale_all_levels);
  return moves;
}

}  // namespace

ScoredNetwork scored(Scenario scenario, bool choose_epochs, const Validation& validation) {
  if (scenario.network.variant != cmac::Variant::kPlain) {
    const Score score = validation.score_composite(scenario);
    return {std::move(scenario), score};
  }
  if (choose_epochs) scenario.training.epochs.reset();
  const Score score = validation.score(scenario, Validation::Epochs::kAsGiven);
  if (choose_epochs) scenario.training.epochs = score.epochs;
  return {std::move(scenario), score};
}

ScoredNetwork adapt(const Scenario& given, const Scenario& similar, size_t turn,
                    const Dataset& data, const Validation& validation) {
  const bool choose_epochs = !given.training.epochs;
  Scenario guess = first_guess(given, similar, data);
  ScoredNetwork best;
  // Without a hash, only fewer levels may fit the memory.
  for (int tries = 1;; ++tries) {
    try {
      best = scored(guess, choose_epochs, validation);
      break;
    } catch (const core::SettingError&) {
      if (tries == kMostRepeats) throw;
      scale_all_levels(guess, 0.5);
    }
  }
  const auto improves = [&](const Move& move, double factor) {
    Scenario trial = best.resolved;
    move(trial, factor);
    try {
      ScoredNetwork result = scored(std::move(trial), choose_epochs, validation);
      if (result.score.cost >= best.score.cost * (1 - kLeastGain)) return false;
      best = std::move(result);
      return true;
    } catch (const core::SettingError&) {
      return false;
    }
  };
  int setbacks = 0;
  for (const Move& move : moves_for(given, data.train.input_count, turn)) {
    for (const double factor : {0.5, 2.0}) {
      int gains = 0;
      while (gains < kMostRepeats && improves(move, factor)) ++gains;
      if (++setbacks == kMostSetbacks) return best;
      if (gains != 0) break;
    }
  }
  return best;
}

}  // namespace cmacsim::explore
