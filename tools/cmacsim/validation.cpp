#include "cmacsim/validation.hpp"

#include <algorithm>
#include <cmath>
#include <deque>

#include "cmacsim/composite/composite_learner.hpp"
#include "cmacsim/free_run.hpp"

namespace cmacsim {
namespace {

constexpr size_t kMostSampledRows = 50'000;     // bounds the time, however long the table is
constexpr size_t kWantedHeldOutRows = 3000;     // short tables get several folds to come near this
constexpr size_t kMostTrainingSteps = 125'000;  // a few seconds on the RTL
constexpr double kCostPerDoubledOverlays = 0.015;
constexpr double kCostPerDoubledEpochs = 0.007;

// Squared errors, and the part of them that lies in the mean error of each stretch of rows.
struct Squares {
  template <class ErrorOf>
  void add(size_t first, size_t end, ErrorOf error_of) {
    double sum = 0;
    for (size_t row = first; row < end; ++row) {
      sum += error_of(row);
      all += std::pow(error_of(row), 2);
    }
    if (end > first) between += sum * sum / (end - first);
  }
  double within() const { return all - between; }

  double all = 0;
  double between = 0;
};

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

std::vector<Fold> folds_of(const Rows& rows, bool in_blocks, size_t count, size_t most_rows) {
  const Fifths fifths = in_blocks ? fifths_in_blocks(rows) : shuffled_fifths(rows);
  const std::vector<uint32_t> ranks = shuffled_places(rows.size());
  std::vector<Fold> folds;
  for (size_t fifth = kFifths - count; fifth < kFifths; ++fifth) {
    const auto side = [&](bool held_out) {
      bool has_one = false;
      return rows.where([&](size_t row) {
        return (fifths[row] == fifth) == held_out &&
               (!std::exchange(has_one, true) || ranks[row] < most_rows);
      });
    };
    folds.push_back({side(false), side(true)});
  }
  return folds;
}

Validation::Validation(const Dataset& data, const RowStatistics& statistics)
    : statistics_(statistics),
      lagging_(data.series ? &data.series->lagging : nullptr),
      all_rows_(data.train.size()),
      sampled_rows_(std::min(all_rows_, kMostSampledRows)) {
  if (data.series) {
    hold_out_steps(data.train, data.series->train_before);
    return;
  }
  // However long a block is, it is one piece of evidence, so each is held out.
  const size_t wanted =
      data.split.in_blocks ? kFifths : kWantedHeldOutRows * kFifths / sampled_rows_;
  const size_t count = std::clamp<size_t>(wanted, 1, kFifths);
  if (data.split.in_blocks) sampled_rows_ = std::min(sampled_rows_, kMostSampledRows / 2);
  folds_ = folds_of(data.train, data.split.in_blocks, count, sampled_rows_);
  target_spreads_ = spread_about(statistics.target_means, data.train).by_target;
}

Validation::Validation(const Rows& rows, const RowStatistics& statistics, const Lagging& lagging,
                       const std::vector<double>& before)
    : statistics_(statistics),
      lagging_(&lagging),
      all_rows_(rows.size()),
      sampled_rows_(std::min(all_rows_, kMostSampledRows)) {
  hold_out_steps(rows, before);
}

void Validation::hold_out_steps(const Rows& rows, const std::vector<double>& before) {
  constexpr size_t kBlocks = 4;
  // Of a stroke that repeats, each block would have a copy among the others. So only one is used.
  const size_t stroke = lagging_->stroke;
  const bool one_stroke = stroke >= kBlocks * kBlocks && stroke < sampled_rows_;
  const size_t start = one_stroke ? sampled_rows_ - stroke : 0;
  sampled_rows_ -= start;
  for (size_t block = 0; block < kBlocks; ++block) {
    const size_t first = start + block * sampled_rows_ / kBlocks;
    const size_t end = start + (block + 1) * sampled_rows_ / kBlocks;
    const auto is_held_out = [&](size_t row) { return row >= first && row < end; };
    folds_.push_back(
        {rows.where([&](size_t row) { return row - start < sampled_rows_ && !is_held_out(row); }),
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
  if (lagging_ == nullptr) return epochs;
  epochs.erase(epochs.begin(), epochs.end() - 3);
  for (uint32_t& count : epochs) count *= std::min(all_rows_, kMostSampledRows) / sampled_rows_;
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

// A chance likeness of two trends does not follow the target within short stretches. A true
// relation does so clearly or, under noise, does no harm there and gains overall on many
// independent errors. Errors that drift count as few: as many as would give a stretch the mean
// error that it has.
bool Validation::beats_the_mean(const Scenario& scenario) const {
  constexpr size_t kStretches = 4;  // in a fold
  constexpr double kBeyondTheBestOfManyTrials = 40;
  constexpr double kClearlyLess = 0.6;
  constexpr double kNoMore = 1.05;
  const ScaledNetwork network = initial_network(scenario, statistics_);
  const size_t targets = network.scales.size();
  std::vector<Squares> of_network(targets);
  std::vector<Squares> of_mean(targets);
  for (const Fold& fold : folds_) {
    const Rows& rows = fold.held_out;
    FoldRun run(network, fold.train, rows, scenario.training);
    for (uint32_t epoch = 0; epoch < scenario.training.epochs; ++epoch)
      run.trainer.run_epoch(run.learner);
    const std::vector<double> outputs = run.learner.predict(run.held_out_codes);
    const std::vector<double> means = RowStatistics(fold.train).target_means;
    for (size_t t = 0; t < targets; ++t) {
      for (size_t stretch = 0; stretch < kStretches; ++stretch) {
        const size_t first = stretch * rows.size() / kStretches;
        const size_t end = (stretch + 1) * rows.size() / kStretches;
        of_network[t].add(first, end, [&](size_t row) {
          return outputs[row * targets + t] - rows.target(row, t);
        });
        of_mean[t].add(first, end, [&](size_t row) { return means[t] - rows.target(row, t); });
      }
    }
  }
  const auto beats = [&](const Squares& own, const Squares& mean) {
    const double rows = kStretches * folds_.size() * own.all / own.between;
    const bool gains = rows * std::log(mean.all / own.all) > kBeyondTheBestOfManyTrials;
    return own.all == 0 ||
           (own.all < mean.all && own.within() < (gains ? kNoMore : kClearlyLess) * mean.within());
  };
  for (size_t t = 0; t < targets; ++t) {
    if (beats(of_network[t], of_mean[t])) return true;
  }
  return false;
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
