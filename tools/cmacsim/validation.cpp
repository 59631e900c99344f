#include "cmacsim/validation.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <numeric>

#include "cmacsim/composite/composite_learner.hpp"
#include "cmacsim/free_run.hpp"

namespace cmacsim {
namespace {

constexpr size_t kParts = 5;
constexpr size_t kMostSampledRows = 50'000;     // bounds the time, however long the table is
constexpr size_t kWantedHeldOutRows = 3000;     // short tables get several folds to come near this
constexpr size_t kMostTrainingSteps = 125'000;  // a few seconds on the RTL
constexpr double kCostPerDoubledOverlays = 0.015;
constexpr double kCostPerDoubledEpochs = 0.007;

// Each row's place in a fixed shuffle. Every fifth row would follow the pattern of a grid.
std::vector<uint32_t> shuffled_ranks(size_t rows) {
  std::vector<uint32_t> ranks(rows);
  std::iota(ranks.begin(), ranks.end(), 0);
  cmac::Shuffler(0).shuffle(ranks.data(), ranks.size());
  return ranks;
}

struct FoldRun {
  FoldRun(const ScaledNetwork& network, const Rows& train, const Rows& held_out,
          const TrainingSection& training)
      : learner(network),
        trainer(train, network.input_codes(train), training),
        held_out_codes(network.input_codes(held_out)) {}

  CoreLearner learner;
  Trainer trainer;
  std::vector<uint16_t> held_out_codes;
};

}  // namespace

Validation::Validation(const Rows& rows, const RowStatistics& statistics)
    : statistics_(statistics),
      all_rows_(rows.size()),
      sampled_rows_(std::min(all_rows_, kMostSampledRows)) {
  const std::vector<uint32_t> ranks = shuffled_ranks(all_rows_);
  const size_t folds = std::clamp<size_t>(kWantedHeldOutRows * kParts / sampled_rows_, 1, kParts);
  for (size_t fold = 0; fold < folds; ++fold) {
    const auto part = [&](bool held_out) {
      return rows.where([&](size_t row) {
        return ranks[row] < sampled_rows_ && (ranks[row] % kParts == fold) == held_out;
      });
    };
    folds_.push_back({part(false), part(true)});
  }
  target_spreads_ = spread_about(statistics.target_means, rows).by_target;
}

Validation::Validation(const Rows& rows, const RowStatistics& statistics, const Lagging& lagging,
                       const std::vector<double>& before)
    : statistics_(statistics),
      lagging_(&lagging),
      all_rows_(rows.size()),
      sampled_rows_(std::min(all_rows_, kMostSampledRows)) {
  constexpr size_t kBlocks = 4;
  for (size_t block = 0; block < kBlocks; ++block) {
    const size_t first = block * sampled_rows_ / kBlocks;
    const size_t end = (block + 1) * sampled_rows_ / kBlocks;
    const auto is_held_out = [&](size_t row) { return row >= first && row < end; };
    folds_.push_back(
        {rows.where([&](size_t row) { return row < sampled_rows_ && !is_held_out(row); }),
         rows.where(is_held_out),
         {before.data() + first * rows.target_count, before.data() + end * rows.target_count}});
  }
  // That of the outputs and not of their steps, so that the two kinds of target can be compared.
  const Rows outputs{rows.target_count, rows.target_count, before, before};
  target_spreads_ = spread_about(RowStatistics(outputs).target_means, outputs).by_target;
}

size_t Validation::held_out_rows() const {
  size_t rows = 0;
  for (const Fold& fold : folds_) rows += fold.held_out.size();
  return rows;
}

std::string Validation::description() const {
  const std::string rows = std::to_string(held_out_rows());
  return folds_.size() > 1 ? "cross-validated on " + rows + " rows of the training data"
                           : "on " + rows + " validation rows of the training data";
}

std::vector<uint32_t> Validation::checkpoints(const Scenario& scenario, Epochs given) const {
  const size_t most = std::max<size_t>(kMostTrainingSteps / sampled_rows_, 4);
  if (scenario.training.epochs) {
    if (given == Epochs::kAsGiven) return {*scenario.training.epochs};
    return {static_cast<uint32_t>(std::clamp<size_t>(*scenario.training.epochs, 1, 2 * most))};
  }
  std::vector<uint32_t> epochs = {1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64};
  epochs.erase(std::upper_bound(epochs.begin(), epochs.end(), most), epochs.end());
  if (lagging_ != nullptr) epochs.erase(epochs.begin(), epochs.end() - 3);
  return epochs;
}

Rmse Validation::error_on(const Fold& fold, const std::vector<uint16_t>& codes, Learner& learner,
                          const ScaledNetwork& network) const {
  if (lagging_ == nullptr) return rmse(learner.predict(codes), fold.held_out);
  return free_run_rmse(free_run(learner, network, *lagging_, fold.held_out, fold.before.data()),
                       *lagging_, fold.held_out, fold.before.data());
}

Score Validation::score_of(const std::vector<Rmse>& fold_errors, uint32_t overlays,
                           uint32_t epochs) const {
  double squares = 0;
  double relative_squares = 0;
  for (const Rmse& error : fold_errors) {
    squares += error.overall * error.overall;
    for (size_t target = 0; target < target_spreads_.size(); ++target) {
      const double spread = target_spreads_[target];
      relative_squares += spread > 0 ? std::pow(error.by_target[target] / spread, 2) : 1;
    }
  }
  const double cost =
      std::sqrt(relative_squares) * (1 + kCostPerDoubledOverlays * std::log2(overlays) +
                                     kCostPerDoubledEpochs * std::log2(epochs));
  return {cost, std::sqrt(squares / fold_errors.size()), epochs};
}

Score Validation::score_composite(const Scenario& scenario) const {
  const uint32_t epochs = scenario.training.epochs.value_or(0);
  RowStatistics statistics = statistics_;
  std::vector<Rmse> errors;
  for (const Fold& fold : folds_) {
    statistics.rows = fold.train.size();
    const ScaledNetwork network = initial_network(scenario, statistics);
    const std::unique_ptr<Learner> learner = fixed_point_learner(network);
    Trainer trainer(fold.train, network.input_codes(fold.train), scenario.training);
    for (uint32_t epoch = 0; epoch < epochs; ++epoch) trainer.run_epoch(*learner);
    errors.push_back(error_on(fold, network.input_codes(fold.held_out), *learner, network));
  }
  return score_of(errors, scenario.network.overlays.value_or(1), std::max(epochs, 1U));
}

Score Validation::score(const Scenario& scenario, Epochs given) const {
  constexpr int kPatience = 2;
  const ScaledNetwork network = initial_network(scenario, statistics_);
  std::deque<FoldRun> runs;
  for (const Fold& fold : folds_) {
    runs.emplace_back(network, fold.train, fold.held_out, scenario.training);
  }
  Score best;
  uint32_t done = 0;
  int setbacks = 0;
  for (const uint32_t epochs : checkpoints(scenario, given)) {
    std::vector<Rmse> errors;
    for (size_t i = 0; i < runs.size(); ++i) {
      FoldRun& run = runs[i];
      for (uint32_t epoch = done; epoch < epochs; ++epoch) run.trainer.run_epoch(run.learner);
      errors.push_back(error_on(folds_[i], run.held_out_codes, run.learner, network));
    }
    done = epochs;
    const Score reached = score_of(errors, network.settings.overlays, epochs);
    if (reached.cost < best.cost) {
      best = reached;
      setbacks = 0;
    } else if (++setbacks == kPatience) {
      break;
    }
  }
  // The whole table takes as many steps as the sample did in fewer epochs.
  best.epochs = (best.epochs * sampled_rows_ + all_rows_ - 1) / all_rows_;
  return best;
}

}  // namespace cmacsim
