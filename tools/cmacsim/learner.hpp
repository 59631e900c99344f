// The untimed learners, in the user's units, and the loop that trains them.
#pragma once

#include <cstdint>
#include <vector>

#include "cmacsim/scaled_network.hpp"
#include "core/cmac.hpp"
#include "firmware/shuffle.hpp"
#include "reference/lms.hpp"

namespace cmacsim {

class Learner {
 public:
  explicit Learner(const ScaledNetwork& network)
      : inputs_(network.ranges.size()), scales_(network.scales) {}
  virtual ~Learner() = default;

  virtual void recall(const uint16_t* codes, double* outputs) = 0;
  // `outputs` are those before learning.
  virtual void train(const uint16_t* codes, const double* targets, double* outputs) = 0;

  // [row][output], for codes by [row][input].
  std::vector<double> predict(const std::vector<uint16_t>& codes);

 protected:
  size_t inputs_;
  std::vector<core::OutputScale> scales_;
};

// Gives the accelerator's bits.
class CoreLearner final : public Learner {
 public:
  explicit CoreLearner(const ScaledNetwork& network);
  void recall(const uint16_t* codes, double* outputs) override;
  void train(const uint16_t* codes, const double* targets, double* outputs) override;
  core::Cmac& cmac() { return cmac_; }

 private:
  void decode_results(double* outputs) const;

  core::Cmac cmac_;
  int32_t results_[cmac::kMaxOutputs] = {};
};

class ReferenceLearner final : public Learner {
 public:
  ReferenceLearner(const ScaledNetwork& network, double momentum);
  void recall(const uint16_t* codes, double* outputs) override;
  void train(const uint16_t* codes, const double* targets, double* outputs) override;

 private:
  void add_centers(double* outputs) const;

  reference::Lms lms_;
};

// Takes rows through a learner in the order that the firmware uses. `rows` must outlive it.
class Trainer {
 public:
  Trainer(const Rows& rows, std::vector<uint16_t> codes, const TrainingSection& training);

  // Returns each row's outputs just before it was learned: [row][output].
  const std::vector<double>& run_epoch(Learner& learner);

 private:
  const Rows& rows_;
  std::vector<uint16_t> codes_;
  bool shuffled_;
  cmac::Shuffler shuffler_;
  std::vector<uint32_t> order_;
  std::vector<double> online_;
};

struct Rmse {
  double overall = 0;  // over every value of every target
  std::vector<double> by_target;
};

Rmse rmse(const std::vector<double>& outputs, const Rows& rows);
// The error of answering each target with a constant.
Rmse spread_about(const std::vector<double>& constants, const Rows& rows);

}  // namespace cmacsim
