// The untimed learners, in the user's units, and the loop that trains them.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "cmacsim/network/network.hpp"
#include "cmacsim/scenario/scenario.hpp"
#include "firmware/shuffle.hpp"

namespace cmacsim {

class Learner {
 public:
  explicit Learner(const Network& network)
      : inputs_(network.inputs.size()), scales_(network.scales) {}
  virtual ~Learner() = default;

  virtual void recall(const uint16_t* codes, double* outputs) = 0;
  // `outputs` are those before learning.
  virtual void train(const uint16_t* codes, const double* targets, double* outputs) = 0;
  virtual void end_epoch() {}
  // Gives the values behind the next codes, which only a continuous basis needs.
  virtual void refine(const double* /*inputs*/) {}
  // Of a continuous basis, in the user's units: [row][output][input].
  virtual std::vector<double> slopes(const std::vector<uint16_t>& /*codes*/, const Rows&) {
    return {};
  }
  virtual bool converged() const { return true; }
  // Gives `network` what has been learned, as far as it can hold that.
  virtual void store(Network& /*network*/) const {}

  // [row][output], for codes by [row][input]. `rows` are those of the codes, for refine().
  std::vector<double> predict(const std::vector<uint16_t>& codes, const Rows* rows = nullptr);
  size_t inputs() const { return inputs_; }

 protected:
  size_t inputs_;
  std::vector<core::OutputScale> scales_;
};

// Gives the accelerator's bits.
class CoreLearner : public Learner {
 public:
  using Learner::Learner;
  virtual void recall_unscaled(const uint16_t* codes, int32_t* results) = 0;
  virtual uint64_t saturated_weights() = 0;
  // From now on, adds the codes of each command of a composite network to its part's list.
  virtual void record(std::vector<std::vector<uint16_t>>* by_part) = 0;
};

std::unique_ptr<CoreLearner> core_learner(const Network& network);
// In double precision, by the scenario's method.
std::unique_ptr<Learner> reference_learner(const Network& network, const Scenario& scenario);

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

}  // namespace cmacsim
