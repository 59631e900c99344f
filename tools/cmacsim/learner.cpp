#include "cmacsim/learner.hpp"

#include <cmath>

#include "cmacsim/methods.hpp"
#include "cmacsim/sample_order.hpp"

namespace cmacsim {

std::vector<double> Learner::predict(const std::vector<uint16_t>& codes, const Rows* rows) {
  const size_t count = codes.size() / inputs_;
  std::vector<double> outputs(count * scales_.size());
  for (size_t row = 0; row < count; ++row) {
    if (rows != nullptr) refine(&rows->inputs[row * inputs_]);
    recall(&codes[row * inputs_], &outputs[row * scales_.size()]);
  }
  return outputs;
}

CoreLearner::CoreLearner(const ScaledNetwork& network)
    : FixedPointLearner(network), cmac_(network.descriptor, network.weight_bits) {
  std::copy(network.weights.begin(), network.weights.end(), cmac_.weights().begin());
}

void CoreLearner::decode_results(double* outputs) const {
  for (size_t i = 0; i < scales_.size(); ++i) outputs[i] = scales_[i].decode(results_[i]);
}

void CoreLearner::recall(const uint16_t* codes, double* outputs) {
  cmac_.recall(codes, results_);
  decode_results(outputs);
}

void CoreLearner::train(const uint16_t* codes, const double* targets, double* outputs) {
  int32_t encoded[cmac::kMaxOutputs] = {};
  for (size_t i = 0; i < scales_.size(); ++i) encoded[i] = scales_[i].encode(targets[i]);
  cmac_.train(codes, encoded, results_);
  decode_results(outputs);
}

ReferenceLearner::ReferenceLearner(const ScaledNetwork& network, const Scenario& resolved)
    : Learner(network),
      network_(network),
      method_(reference_method(network, resolved)),
      continuous_(resolved.network.continuous) {
  std::vector<double>& weights = method_->weights();
  for (size_t i = 0; i < network.weights.size(); ++i) {
    weights[i] = network.weights[i] * scales_[i / network.descriptor.usable_words()].unit;
  }
}

reference::Point ReferenceLearner::point(const uint16_t* codes) {
  if (!continuous_ || values_ == nullptr) return codes;
  network_.level_fractions(std::exchange(values_, nullptr), codes, fractions_);
  return {codes, fractions_};
}

std::vector<double> ReferenceLearner::slopes(const std::vector<uint16_t>& codes, const Rows& rows) {
  const size_t per_row = inputs_ * scales_.size();
  std::vector<double> slopes(rows.size() * per_row);
  for (size_t row = 0; row < rows.size(); ++row) {
    const double* inputs = &rows.inputs[row * inputs_];
    refine(inputs);
    method_->slopes(point(&codes[row * inputs_]), &slopes[row * per_row]);
    for (size_t i = 0; i < per_row; ++i) {
      const core::InputSettings& input = network_.settings.inputs[i % inputs_];
      const auto [low, high] = network_.ranges[i % inputs_];
      const bool clamped =
          !input.wraps && (inputs[i % inputs_] < low || inputs[i % inputs_] > high);
      slopes[row * per_row + i] *= clamped ? 0 : input.levels / (high - low);
    }
  }
  return slopes;
}

void ReferenceLearner::add_centers(double* outputs) const {
  for (size_t i = 0; i < scales_.size(); ++i) outputs[i] += scales_[i].center;
}

void ReferenceLearner::recall(const uint16_t* codes, double* outputs) {
  method_->recall(point(codes), outputs);
  add_centers(outputs);
}

void ReferenceLearner::train(const uint16_t* codes, const double* targets, double* outputs) {
  double centered[cmac::kMaxOutputs] = {};
  for (size_t i = 0; i < scales_.size(); ++i) centered[i] = targets[i] - scales_[i].center;
  method_->train(point(codes), centered, outputs);
  add_centers(outputs);
}

Trainer::Trainer(const Rows& rows, std::vector<uint16_t> codes, const TrainingSection& training)
    : rows_(rows),
      codes_(std::move(codes)),
      shuffled_(training.order == Order::kShuffled),
      shuffler_(training.seed),
      order_(sample_order(rows, codes_, training.order)),
      online_(rows.targets.size()) {}

const std::vector<double>& Trainer::run_epoch(Learner& learner) {
  if (shuffled_) shuffler_.shuffle(order_.data(), order_.size());
  for (const size_t row : order_) {
    const size_t first_target = row * rows_.target_count;
    learner.refine(&rows_.inputs[row * rows_.input_count]);
    learner.train(&codes_[row * rows_.input_count], &rows_.targets[first_target],
                  &online_[first_target]);
  }
  learner.end_epoch();
  return online_;
}

Rmse rmse(const std::vector<double>& outputs, const Rows& rows) {
  Rmse result;
  double all_squares = 0;
  for (size_t target = 0; target < rows.target_count; ++target) {
    double squares = 0;
    for (size_t i = target; i < outputs.size(); i += rows.target_count) {
      const double error = outputs[i] - rows.targets[i];
      squares += error * error;
      result.largest = std::max(result.largest, std::abs(error));
    }
    result.by_target.push_back(std::sqrt(squares / rows.size()));
    all_squares += squares;
  }
  result.overall = std::sqrt(all_squares / outputs.size());
  return result;
}

Rmse spread_about(const std::vector<double>& constants, const Rows& rows) {
  std::vector<double> outputs(rows.targets.size());
  for (size_t i = 0; i < outputs.size(); ++i) outputs[i] = constants[i % constants.size()];
  return rmse(outputs, rows);
}

}  // namespace cmacsim
