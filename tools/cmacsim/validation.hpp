// Scores settings on rows held out of the training rows. The test rows play no part.
#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "cmacsim/learner.hpp"
#include "cmacsim/series.hpp"

namespace cmacsim {

struct Score {
  // RMSE relative to each target's spread, raised a little for overlays and epochs so that the
  // cheaper of two nearly equal networks wins.
  double cost = std::numeric_limits<double>::infinity();
  double rmse = 0;
  uint32_t epochs = 0;
};

struct Fold {
  Rows train;
  Rows held_out;
  std::vector<double> before{};  // of a series' held-out rows
};

// Each of the last `count` fifths of the rows in turn is held out. A longer table is sampled down
// to about `most_rows`.
std::vector<Fold> folds_of(const Rows& rows, bool in_blocks, size_t count, size_t most_rows);

class Validation {
 public:
  static constexpr size_t kLeastRows = 10;
  // A free run adds up the noise that a high rate leaves in the weights, which then decides the
  // score. So the search for a time series starts here, and tries only long training.
  static constexpr double kSeriesRate = 1.0 / 32;
  // What becomes of a scenario's own epochs. Cutting many short is enough to rank other settings.
  enum class Epochs { kCutShort, kAsGiven };

  // `statistics` are those of the training rows. Both must outlive this.
  Validation(const Dataset& data, const RowStatistics& statistics);
  // For a time series: each block of the rows in turn is held out, and run freely. `before` is
  // Lagging::outputs_before(). `lagging` must outlive this too.
  Validation(const Rows& rows, const RowStatistics& statistics, const Lagging& lagging,
             const std::vector<double>& before);

  // Trains with the core, and finds the best number of epochs if the scenario has none. All else
  // is resolved. Safe to call from several threads. Throws SettingError.
  Score score(const Scenario& scenario, Epochs given = Epochs::kCutShort) const;
  // The same for a composite network, whose epochs are given: its stages depend on their number.
  Score score_composite(const Scenario& scenario) const;

  // Whether a plain network with its epochs beats the mean on some target by more than chance
  // could.
  bool beats_the_mean(const Scenario& scenario) const;

  size_t held_out_rows() const;
  // Completes "RMSE 0.1 ...", for the user.
  std::string description() const;
  // The share by which a cost must fall to be more than noise. A free run adds up its errors.
  double least_gain() const { return lagging_ != nullptr ? 0.02 : 0.003; }

 private:
  void hold_out_steps(const Rows& rows, const std::vector<double>& before);
  Rmse error_on(const Fold& fold, const std::vector<uint16_t>& codes, Learner& learner,
                const ScaledNetwork& network) const;
  Score score_of(const std::vector<Rmse>& fold_errors, uint32_t overlays, uint32_t epochs) const;
  std::vector<uint32_t> checkpoints(const Scenario& scenario, Epochs given) const;

  const RowStatistics& statistics_;
  const Lagging* lagging_ = nullptr;
  size_t all_rows_;
  size_t sampled_rows_;
  std::vector<Fold> folds_;
  std::vector<double> target_spreads_;
};

}  // namespace cmacsim
