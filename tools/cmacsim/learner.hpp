// The untimed learners, in the user's units, and the loop that trains them.
#pragma once

#include <cstdint>
#include <vector>

#include "cmacsim/scaled_network.hpp"
#include "core/cmac.hpp"
#include "firmware/shuffle.hpp"
#include "reference/method.hpp"

namespace cmacsim {

class Learner {
 public:
  explicit Learner(const ScaledNetwork& network)
      : inputs_(network.ranges.size()), scales_(network.scales) {}
  virtual ~Learner() = default;

  virtual void recall(const uint16_t* codes, double* outputs) = 0;
  // `outputs` are those before learning.
  virtual void train(const uint16_t* codes, const double* targets, double* outputs) = 0;
  virtual void end_epoch() {}
  // Gives the values behind the next codes, which only a continuous basis needs.
  virtual void refine(const double* /*inputs*/) {}

  // [row][output], for codes by [row][input]. `rows` are those of the codes, for refine().
  std::vector<double> predict(const std::vector<uint16_t>& codes, const Rows* rows = nullptr);
  // Those that a sum of products has grown to.
  virtual uint32_t modules() const { return 0; }

 protected:
  size_t inputs_;
  std::vector<core::OutputScale> scales_;
};

// Gives the accelerator's bits.
class FixedPointLearner : public Learner {
 public:
  using Learner::Learner;
  size_t inputs() const { return inputs_; }
  virtual void recall_unscaled(const uint16_t* codes, int32_t* results) = 0;
  virtual std::vector<int32_t> weights() const = 0;
  virtual uint64_t saturated_weights() = 0;
};

class CoreLearner final : public FixedPointLearner {
 public:
  explicit CoreLearner(const ScaledNetwork& network);
  void recall(const uint16_t* codes, double* outputs) override;
  void train(const uint16_t* codes, const double* targets, double* outputs) override;
  void recall_unscaled(const uint16_t* codes, int32_t* results) override {
    cmac_.recall(codes, results);
  }
  std::vector<int32_t> weights() const override { return cmac_.weights(); }
  uint64_t saturated_weights() override { return cmac_.network().tally().saturated_weights; }
  core::Cmac& cmac() { return cmac_; }

 private:
  void decode_results(double* outputs) const;

  core::Cmac cmac_;
  int32_t results_[cmac::kMaxOutputs] = {};
};

class ReferenceLearner final : public Learner {
 public:
  ReferenceLearner(const ScaledNetwork& network, const Scenario& resolved);
  void recall(const uint16_t* codes, double* outputs) override;
  void train(const uint16_t* codes, const double* targets, double* outputs) override;
  void end_epoch() override { method_->end_epoch(); }
  void refine(const double* inputs) override { values_ = inputs; }

  bool converged() const { return method_->converged(); }
  // Of a continuous basis, in the user's units: [row][output][input].
  std::vector<double> slopes(const std::vector<uint16_t>& codes, const Rows& rows);

 private:
  reference::Point point(const uint16_t* codes);
  void add_centers(double* outputs) const;

  ScaledNetwork network_;
  std::unique_ptr<reference::Method> method_;
  bool continuous_;
  const double* values_ = nullptr;
  double fractions_[cmac::kMaxInputs] = {};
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
  double largest = 0;  // error of any one value
};

Rmse rmse(const std::vector<double>& outputs, const Rows& rows);
// The error of answering each target with a constant.
Rmse spread_about(const std::vector<double>& constants, const Rows& rows);

}  // namespace cmacsim
