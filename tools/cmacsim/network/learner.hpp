// The untimed learners, in the user's units, and the loop that trains them.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "cmacsim/network/network.hpp"
#include "cmacsim/scenario/scenario.hpp"
#include "core/overlay_array.hpp"
#include "firmware/shuffle.hpp"

namespace cmacsim {

// Training rows in the order of an epoch. One learner takes every epoch.
struct Lesson {
  const Rows& rows;
  std::vector<uint16_t> codes;  // [row][input]
  std::vector<uint32_t> order;
  std::vector<double> online;  // each row's outputs just before it was learned
  // What the learner need work out only once.
  core::OverlayArray<int32_t> located{};
  std::vector<int32_t> targets{};
};

class Learner {
 public:
  explicit Learner(const Network& network)
      : inputs_(network.inputs.size()), scales_(network.scales) {}
  virtual ~Learner() = default;

  virtual void recall(const uint16_t* codes, double* outputs) = 0;
  // `outputs` are those before learning.
  virtual void train(const uint16_t* codes, const double* targets, double* outputs) = 0;
  virtual void run_epoch(Lesson& lesson);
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
  virtual std::vector<double> predict(const std::vector<uint16_t>& codes,
                                      const Rows* rows = nullptr);
  size_t inputs() const { return inputs_; }

 protected:
  size_t inputs_;
  std::vector<core::OutputScale> scales_;
};

// Gives the accelerator's bits.
class CoreLearner : public Learner {
 public:
  using Learner::Learner;
  virtual void recall_unscaled(const uint16_t* codes, int32_t* results, size_t rows = 1) = 0;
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
  Lesson lesson_;
  bool shuffled_;
  cmac::Shuffler shuffler_;
};

}  // namespace cmacsim
