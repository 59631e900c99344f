#include "cmacsim/tuning/nearby_search.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "cmacsim/tuning/full_search.hpp"

namespace cmacsim {
namespace {

// A point of these searches.
struct Knobs {
  std::vector<uint32_t> levels;
  double rate;
  double weight_range;
  uint32_t epochs;
  std::vector<uint32_t> tree;

  auto tied() const { return std::tie(levels, rate, weight_range, epochs, tree); }
  bool operator<(const Knobs& other) const { return tied() < other.tied(); }
};

Knobs knobs_of(const Scenario& scenario) {
  const NetworkSection& network = scenario.network;
  return {network.levels, scenario.training.rate, network.weight_range, scenario.training.epochs,
          network.tree};
}

Scenario with_knobs(Scenario scenario, const Knobs& knobs) {
  NetworkSection& network = scenario.network;
  std::tie(network.levels, scenario.training.rate, network.weight_range, scenario.training.epochs,
           network.tree) = knobs.tied();
  return scenario;
}

// Multiplies one setting, or all the levels, by a factor.
using Move = std::function<void(Knobs&, double factor)>;

Move levels_move(const NetworkSection& network, size_t first, size_t end) {
  return [&network, first, end](Knobs& knobs, double factor) {
    for (size_t i = first; i < end; ++i) {
      if (network.is_category(i)) continue;
      const uint32_t step = network.wrap[i] ? network.width() : 1;
      const long steps = std::lround(knobs.levels[i] * factor / step);
      knobs.levels[i] =
          network.threshold_count(i) != 0
              ? network.threshold_count(i) + 1
              : step * std::clamp<long>(steps, 1, std::max(kMostChosenLevels / step, 1U));
    }
  };
}

void rate_move(Knobs& knobs, double factor) { knobs.rate = std::min(knobs.rate * factor, 1.0); }
void weight_range_move(Knobs& knobs, double factor) {
  knobs.weight_range = std::max(knobs.weight_range * factor, 1.0);
}

bool climb_by(LocalSearch<Knobs>& search, const Move& move, double factor) {
  return search.climb([&](Knobs& knobs) { move(knobs, factor); });
}

// For a network whose error is this many times the one to beat. One that is well behind may still
// be on the front for its small memory, so it gets a try with fewer levels.
int setbacks_allowed(double behind) { return behind < 1.02 ? 5 : behind < 1.04 ? 2 : 1; }

}  // namespace

Scenario rescale(const Request& given, const Start& start, const Dataset& data,
                 std::vector<std::string>& notes, const Progress& progress) {
  constexpr double kLeastGain = 0.01;
  constexpr double kUsualTrials = 10;
  const NetworkSection& network = start.scenario.network;
  std::vector<Move> moves;
  if (given.network.levels.empty()) moves.push_back(levels_move(network, 0, network.levels.size()));
  if (!given.has("training.rate")) moves.emplace_back(rate_move);
  if (!given.has("training.epochs")) {
    moves.emplace_back([](Knobs& knobs, double factor) {
      knobs.epochs = std::max(knobs.epochs * std::min(factor, 1.0), 1.0);
    });
  }
  if (moves.empty() && start.other_trees.empty()) return start.scenario;
  Knobs best = knobs_of(start.scenario);
  std::string account = "(there are too few rows to validate on)";
  if (data.train.size() >= Validation::kLeastRows) {
    const Validation validation(data);
    LocalSearch<Knobs> search(
        [&](const Knobs& knobs, double /*to_beat*/) {
          return validation.score(with_knobs(start.scenario, knobs), Validation::Epochs::kAsGiven);
        },
        kLeastGain,
        [&](size_t tried) {
          show(progress, "Choosing settings", std::min(tried / kUsualTrials, 0.99));
        });
    search.try_all({best});
    search.best();
    for (const std::vector<uint32_t>& tree : start.other_trees)
      search.climb([&](Knobs& knobs) { knobs.tree = tree; });
    for (const Move& move : moves) {
      if (!climb_by(search, move, 2)) climb_by(search, move, 0.5);
    }
    best = search.best();
    account = validation.account_of(search.best_score(), search.trials());
  }
  Scenario chosen = with_knobs(start.scenario, best);
  notes.push_back(fmt::format(
      "Chose {} {}.",
      choices_made(given, chosen,
                   {"network.tree", "network.levels", "training.rate", "training.epochs"}),
      account));
  return chosen;
}

ScoredScenario scored(const Request& given, Scenario scenario, const Validation& validation,
                      double to_beat) {
  const Score score = validation.score(
      scenario,
      given.has("training.epochs") ? Validation::Epochs::kAsGiven : Validation::Epochs::kChosen,
      to_beat);
  given.fill("training.epochs", scenario.training.epochs, score.epochs);
  return {std::move(scenario), score};
}

ScoredScenario adapt(const Request& given, const Scenario& guess, uint32_t similar_width,
                     size_t turn, double rmse_to_beat, const Validation& validation) {
  constexpr double kLeastGain = 0.003;
  constexpr int kMostHalvings = 8;
  const NetworkSection& network = guess.network;
  const Move all_levels = levels_move(network, 0, network.levels.size());
  std::vector<Move> moves;
  if (!given.has("training.rate")) moves.emplace_back(rate_move);
  for (size_t i = 0; i < network.levels.size(); ++i)
    if (!network.is_category(i)) moves.push_back(levels_move(network, i, i + 1));
  std::rotate(moves.begin(), moves.begin() + turn % std::max<size_t>(moves.size(), 1), moves.end());
  if (!given.has("network.weight_range") && given.accelerator.weight_bits < kBitsWithRangeToSpare) {
    moves.insert(moves.begin(), weight_range_move);
  }
  moves.insert(moves.begin(), all_levels);

  LocalSearch<Knobs> search(
      [&](const Knobs& knobs, double to_beat) {
        return scored(given, with_knobs(guess, knobs), validation, to_beat).score;
      },
      kLeastGain);
  // It starts with as many cells as the similar network has. Without a hash, only fewer may fit.
  Knobs knobs = knobs_of(guess);
  all_levels(knobs, 1.0 * network.width() / similar_width);
  for (int tries = 0; tries < kMostHalvings && !search.try_all({knobs}); ++tries)
    all_levels(knobs, 0.5);
  search.best();
  int setbacks = 0;
  for (const Move& move : moves) {
    for (const double factor : {0.5, 2.0}) {
      if (setbacks++ >= setbacks_allowed(search.best_score().rmse / rmse_to_beat) ||
          climb_by(search, move, factor))
        break;
    }
  }
  Scenario best = with_knobs(guess, search.best());
  given.fill("training.epochs", best.training.epochs, search.best_score().epochs);
  return {best, search.best_score()};
}

}  // namespace cmacsim
