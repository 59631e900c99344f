// Scores settings on rows held out of the training rows. The test rows play no part.
#pragma once

#include <string>
#include <vector>

#include "cmacsim/data/dataset.hpp"
#include "cmacsim/network/learner.hpp"
#include "cmacsim/tuning/local_search.hpp"

namespace cmacsim {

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
  // What becomes of a plain network's epochs. Cutting many short is enough to rank other settings.
  // Those of a composite one are always as given, as its stages depend on their number.
  enum class Epochs { kChosen, kCutShort, kAsGiven };

  // Of a time series, each block in turn is held out and run freely. `data` must outlive this.
  explicit Validation(const Dataset& data);

  // Trains with the core. The cost is the RMSE relative to each target's spread, raised a little
  // for overlays and epochs so that the cheaper of two nearly equal networks wins. Chosen epochs
  // end early once the cost cannot come under `to_beat`. Safe to call from several threads. Throws
  // SettingError.
  Score score(const Scenario& scenario, Epochs use, double to_beat = INFINITY) const;
  // Whether the network beats the mean on some target by more than chance could.
  bool beats_the_mean(const Scenario& scenario) const;

  size_t held_out_rows() const;
  // "(best of 30 tried; RMSE 0.1 ...)", for the user.
  std::string account_of(const Score& best, size_t trials) const;
  // The share by which a cost must fall to be more than noise. A free run adds up its errors.
  double least_gain() const { return data_.series ? 0.02 : 0.003; }

 private:
  void hold_out_steps(const Series& series);
  Score score_of(const std::vector<Rmse>& fold_errors, uint32_t overlays, uint32_t epochs) const;
  std::vector<uint32_t> checkpoints(uint32_t given, Epochs use) const;

  const Dataset& data_;
  size_t sampled_rows_;
  std::vector<Fold> folds_;
  std::vector<double> target_spreads_;
};

}  // namespace cmacsim
