#include "cmacsim/tuning/validation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <deque>

#include "cmacsim/network/composer.hpp"
#include "cmacsim/network/free_run.hpp"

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

// A network in training on one fold.
class FoldRun {
 public:
  FoldRun(const Network& network, const Fold& fold, const TrainingSection& training)
      : network_(scheduled(network, training, fold.train.size())),
        fold_(fold),
        learner_(core_learner(network_)),
        trainer_(fold.train, network.input_codes(fold.train), training),
        held_out_codes_(network.input_codes(fold.held_out)) {}

  void train_until(uint32_t epochs) {
    for (; epochs_ < epochs; ++epochs_) trainer_.run_epoch(*learner_);
  }
  std::vector<double> outputs() { return learner_->predict(held_out_codes_); }
  Rmse error(const std::optional<Series>& series) {
    if (!series) return rmse(outputs(), fold_.held_out);
    const double* before = fold_.before.data();
    return free_run_rmse(free_run(*learner_, network_, series->lagging, fold_.held_out, before),
                         series->lagging, fold_.held_out, before);
  }

 private:
  Network network_;
  const Fold& fold_;
  std::unique_ptr<Learner> learner_;
  Trainer trainer_;
  std::vector<uint16_t> held_out_codes_;
  uint32_t epochs_ = 0;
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

Validation::Validation(const Dataset& data)
    : data_(data), sampled_rows_(std::min(data.train.size(), kMostSampledRows)) {
  if (data.series) {
    hold_out_steps(*data.series);
    return;
  }
  // However long a block is, it is one piece of evidence, so each is held out.
  const size_t wanted =
      data.split.in_blocks ? kFifths : kWantedHeldOutRows * kFifths / sampled_rows_;
  const size_t count = std::clamp<size_t>(wanted, 1, kFifths);
  if (data.split.in_blocks) sampled_rows_ = std::min(sampled_rows_, kMostSampledRows / 2);
  folds_ = folds_of(data.train, data.split.in_blocks, count, sampled_rows_);
  target_spreads_ = spread_about(data.statistics.target_means, data.train).by_target;
  // A rare class is worth no more than its rows.
  if (data.train.classes != 0) target_spreads_.assign(target_spreads_.size(), 1);
}

void Validation::hold_out_steps(const Series& series) {
  const Rows& rows = data_.train;
  const std::vector<double>& before = series.train_before;
  constexpr size_t kBlocks = 4;
  // Of a stroke that repeats, each block would have a copy among the others. So only one is used.
  const size_t stroke = series.lagging.stroke;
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
  target_spreads_ = spread_about(target_means(outputs), outputs).by_target;
}

size_t Validation::held_out_rows() const {
  size_t rows = 0;
  for (const Fold& fold : folds_) rows += fold.held_out.size();
  return rows;
}

std::string Validation::account_of(const Score& best, size_t trials) const {
  const bool crossed = folds_.size() > 1;
  return fmt::format("(best of {} tried; {} {}on {} {}rows of the training data)", trials,
                     data_.train.classes != 0
                         ? fmt::format("{:.1f}% right", 100 * (1 - best.error_rate))
                         : fmt::format("{}RMSE {:.4g}", data_.series ? "free-run " : "", best.rmse),
                     crossed ? "cross-validated " : "", held_out_rows(),
                     crossed ? "" : "validation ");
}

std::vector<uint32_t> Validation::checkpoints(uint32_t given, Epochs use) const {
  const size_t most = std::max<size_t>(kMostTrainingSteps / sampled_rows_, 4);
  if (use == Epochs::kAsGiven) return {given};
  if (use == Epochs::kCutShort)
    return {static_cast<uint32_t>(std::clamp<size_t>(given, 1, 2 * most))};
  std::vector<uint32_t> epochs = {1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64};
  epochs.erase(std::upper_bound(epochs.begin(), epochs.end(), most), epochs.end());
  if (!data_.series) return epochs;
  epochs.erase(epochs.begin(), epochs.end() - 3);
  for (uint32_t& count : epochs)
    count *= std::min(data_.train.size(), kMostSampledRows) / sampled_rows_;
  return epochs;
}

Score Validation::score_of(const std::vector<Rmse>& fold_errors, uint32_t overlays,
                           uint32_t epochs) const {
  double squares = 0;
  double relative_squares = 0;
  double error_rate = 0;
  for (const Rmse& error : fold_errors) {
    error_rate += error.error_rate / fold_errors.size();
    squares += error.overall * error.overall;
    for (size_t target = 0; target < target_spreads_.size(); ++target) {
      const double spread = target_spreads_[target];
      relative_squares += spread > 0 ? std::pow(error.by_target[target] / spread, 2) : 1;
    }
  }
  const double cost =
      std::sqrt(relative_squares) * (1 + kCostPerDoubledOverlays * std::log2(overlays) +
                                     kCostPerDoubledEpochs * std::log2(std::max(epochs, 1U)));
  return {cost, std::sqrt(squares / fold_errors.size()), epochs, error_rate};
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
  const Network network = compose(scenario, data_.statistics);
  const size_t targets = network.scales.size();
  std::vector<Squares> of_network(targets);
  std::vector<Squares> of_mean(targets);
  for (const Fold& fold : folds_) {
    const Rows& rows = fold.held_out;
    FoldRun run(network, fold, scenario.training);
    run.train_until(scenario.training.epochs);
    const std::vector<double> outputs = run.outputs();
    const std::vector<double> means = target_means(fold.train);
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

Score Validation::score(const Scenario& scenario, Epochs use, double to_beat) const {
  constexpr size_t kPatience = 2;
  const Network network = compose(scenario, data_.statistics);
  if (network.is_composite()) use = Epochs::kAsGiven;
  std::deque<FoldRun> runs;
  for (const Fold& fold : folds_) runs.emplace_back(network, fold, scenario.training);
  Score best;
  std::vector<double> least;  // by each checkpoint
  const std::vector<uint32_t> stops = checkpoints(scenario.training.epochs, use);
  for (const uint32_t epochs : stops) {
    std::vector<Rmse> errors;
    for (FoldRun& run : runs) {
      run.train_until(epochs);
      errors.push_back(run.error(data_.series));
    }
    const Score reached = score_of(errors, scenario.network.overlays, epochs);
    if (reached.cost < best.cost) best = reached;
    least.push_back(best.cost);
    if (least.size() <= kPatience) continue;
    // Gains shrink as training goes on, so this pace promises more than will come.
    const double pace = (least.rbegin()[kPatience] - best.cost) / kPatience;
    if (!(pace > 0) || best.cost - pace * (stops.size() - least.size()) > to_beat) break;
  }
  // The whole table takes as many steps as the sample did in fewer epochs.
  const size_t all = data_.train.size();
  if (use == Epochs::kChosen) best.epochs = (best.epochs * sampled_rows_ + all - 1) / all;
  return best;
}

}  // namespace cmacsim
