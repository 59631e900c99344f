#include "cmacsim/network/learner.hpp"

#include <utility>

#include "cmacsim/data/sample_order.hpp"
#include "cmacsim/network/methods.hpp"
#include "cmacsim/network/parts.hpp"
#include "firmware/composite/composite.hpp"
#include "reference/lms.hpp"

namespace cmacsim {
namespace {

struct ReferenceParts : Parts<reference::Lms, double> {
  explicit ReferenceParts(const Network& network) {
    for (const Part& part : network.parts) {
      units.push_back(std::make_unique<reference::Lms>(part.descriptor, part.settings.basis));
      output_counts.push_back(part.settings.outputs);
    }
  }

  static double encode(const core::OutputScale& scale, double value) {
    return (value - scale.center) / scale.unit;
  }

  void submit(cmac::Kind kind, uint32_t number, const uint16_t* codes, const double* operands,
              double* outputs) {
    reference::Lms& unit = *units[number];
    if (kind == cmac::Kind::kTrain) return unit.train(codes, operands, outputs);
    unit.recall(codes, outputs);
    if (kind == cmac::Kind::kRecall) return;
    double targets[cmac::kMaxOutputs];
    for (uint32_t i = 0; i < output_counts[number]; ++i) targets[i] = outputs[i] + operands[i];
    unit.train(codes, targets, outputs);
  }

  std::vector<uint32_t> output_counts;
};

// Runs the firmware's own algorithm over such parts.
template <class AnyParts, class Base>
class PartsLearner : public Base {
 public:
  explicit PartsLearner(const Network& network)
      : Base(network), plan_(network.combination), parts_(network) {
    parts_.load(network.weights);
  }

  void recall(const uint16_t* codes, double* outputs) override {
    algorithm_.recall(codes, results_);
    decode_results(outputs);
  }

  void train(const uint16_t* codes, const double* targets, double* outputs) override {
    typename AnyParts::Number encoded[cmac::kMaxOutputs] = {};
    for (size_t t = 0; t < plan_.targets; ++t)
      encoded[t] = AnyParts::encode(this->scales_[t], targets[t]);
    algorithm_.train(codes, encoded, results_);
    decode_results(outputs);
  }

  void store(Network& network) const override {
    network.combination.modules = algorithm_.modules();
  }

 protected:
  cmac::CompositePlan plan_;
  AnyParts parts_;
  cmac::Composite<AnyParts> algorithm_{plan_, parts_};

 private:
  void decode_results(double* outputs) const {
    for (size_t t = 0; t < plan_.targets; ++t)
      outputs[t] = this->scales_[t].center + this->scales_[t].unit * results_[t];
  }

  typename AnyParts::Number results_[cmac::kMaxOutputs] = {};
};

class BitTrueLearner final : public PartsLearner<CoreParts, CoreLearner> {
 public:
  using PartsLearner::PartsLearner;

  void recall_unscaled(const uint16_t* codes, int32_t* results, size_t rows) override {
    if (is_direct()) return parts_.units[0]->recall_all(codes, rows, results);
    for (size_t row = 0; row < rows; ++row)
      algorithm_.recall(codes + row * inputs_, results + row * plan_.targets);
  }

  std::vector<double> predict(const std::vector<uint16_t>& codes, const Rows* /*rows*/) override {
    std::vector<int32_t> results(codes.size() / inputs_ * plan_.targets);
    recall_unscaled(codes.data(), results.data(), codes.size() / inputs_);
    return decode(scales_, results);
  }

  // A plain network's rows address the same weights in every epoch.
  void run_epoch(Lesson& lesson) override {
    constexpr size_t kMostKept = 2 << 20;
    if (!is_direct()) return Learner::run_epoch(lesson);
    core::Cmac& unit = *parts_.units[0];
    core::Network& network = unit.network();
    const size_t rows = lesson.order.size();
    if (lesson.targets.empty()) lesson.targets = encode(scales_, lesson.rows.targets);
    std::vector<int32_t> results(lesson.targets.size());
    if (rows * network.located_size() > kMostKept) {
      locate_and_train(lesson, results);
    } else {
      if (lesson.located.empty()) {
        lesson.located.resize(rows * network.located_size());
        network.locate_all(lesson.codes.data(), rows, true, lesson.located.data());
      }
      network.execute_located({cmac::Kind::kTrain, lesson.located.data(), lesson.targets.data(),
                               results.data(), rows, lesson.order.data()},
                              unit.weights().data());
    }
    decode(scales_, results.data(), results.size(), lesson.online.data());
  }

  void record(std::vector<std::vector<uint16_t>>* by_part) override { parts_.recorded = by_part; }

  void store(Network& network) const override {
    PartsLearner::store(network);
    network.weights.clear();
    for (uint32_t n = 0; n < plan_.kept_networks; ++n) {
      const std::vector<int32_t>& own = parts_.units[n]->weights();
      network.weights.insert(network.weights.end(), own.begin(), own.end());
    }
  }

  uint64_t saturated_weights() override {
    uint64_t count = 0;
    for (const auto& unit : parts_.units) count += unit->network().tally().saturated_weights;
    return count;
  }

 private:
  void locate_and_train(const Lesson& lesson, std::vector<int32_t>& results) {
    const size_t outputs = plan_.targets;
    for (size_t first = 0; first < lesson.order.size(); first += core::kFewSamples) {
      const size_t count = std::min(core::kFewSamples, lesson.order.size() - first);
      const uint32_t* rows = &lesson.order[first];
      uint16_t codes[core::kFewSamples * cmac::kMaxInputs];
      int32_t targets[core::kFewSamples * cmac::kMaxOutputs];
      int32_t answers[core::kFewSamples * cmac::kMaxOutputs];
      for (size_t n = 0; n < count; ++n) {
        std::copy_n(&lesson.codes[rows[n] * inputs_], inputs_, codes + n * inputs_);
        std::copy_n(&lesson.targets[rows[n] * outputs], outputs, targets + n * outputs);
      }
      parts_.units[0]->train_all(codes, targets, count, answers);
      for (size_t n = 0; n < count; ++n)
        std::copy_n(answers + n * outputs, outputs, &results[rows[n] * outputs]);
    }
  }

  bool is_direct() const {
    return plan_.composition == cmac::Composition::kPlain && parts_.recorded == nullptr;
  }
};

// A plain network has a choice of methods.
class MethodLearner final : public Learner {
 public:
  MethodLearner(const Network& network, const Scenario& scenario)
      : Learner(network),
        network_(network),
        method_(reference_method(network, scenario)),
        continuous_(scenario.network.continuous) {
    const size_t words = network.parts[0].descriptor.usable_words();
    for (size_t i = 0; i < network.weights.size(); ++i)
      method_->weights()[i] = network.weights[i] * scales_[i / words].unit;
  }

  void recall(const uint16_t* codes, double* outputs) override {
    method_->recall(point(codes), outputs);
    add_centers(outputs);
  }

  void train(const uint16_t* codes, const double* targets, double* outputs) override {
    double centered[cmac::kMaxOutputs] = {};
    for (size_t i = 0; i < scales_.size(); ++i) centered[i] = targets[i] - scales_[i].center;
    method_->train(point(codes), centered, outputs);
    add_centers(outputs);
  }

  void run_epoch(Lesson& lesson) override {
    Learner::run_epoch(lesson);
    method_->end_epoch();
  }
  void refine(const double* inputs) override { values_ = inputs; }
  bool converged() const override { return method_->converged(); }

  std::vector<double> slopes(const std::vector<uint16_t>& codes, const Rows& rows) override {
    const size_t per_row = continuous_ ? inputs_ * scales_.size() : 0;
    std::vector<double> slopes(rows.size() * per_row);
    for (size_t row = 0; continuous_ && row < rows.size(); ++row) {
      refine(&rows.inputs[row * inputs_]);
      method_->slopes(point(&codes[row * inputs_]), &slopes[row * per_row]);
      for (size_t i = 0; i < per_row; ++i) {
        const core::InputSettings& input = network_.inputs[i % inputs_];
        const auto [low, high] = network_.ranges[i % inputs_];
        const double value = rows.input(row, i % inputs_);
        const bool clamped = !input.wraps && (value < low || value > high);
        slopes[row * per_row + i] *= clamped ? 0 : input.levels / (high - low);
      }
    }
    return slopes;
  }

 private:
  reference::Point point(const uint16_t* codes) {
    if (!continuous_ || values_ == nullptr) return codes;
    network_.level_fractions(std::exchange(values_, nullptr), codes, fractions_);
    return {codes, fractions_};
  }

  void add_centers(double* outputs) const {
    for (size_t i = 0; i < scales_.size(); ++i) outputs[i] += scales_[i].center;
  }

  Network network_;
  std::unique_ptr<reference::Method> method_;
  bool continuous_;
  const double* values_ = nullptr;
  double fractions_[cmac::kMaxInputs] = {};
};

}  // namespace

std::unique_ptr<CoreLearner> core_learner(const Network& network) {
  return std::make_unique<BitTrueLearner>(network);
}

std::unique_ptr<Learner> reference_learner(const Network& network, const Scenario& scenario) {
  if (network.is_composite())
    return std::make_unique<PartsLearner<ReferenceParts, Learner>>(network);
  return std::make_unique<MethodLearner>(network, scenario);
}

std::vector<double> Learner::predict(const std::vector<uint16_t>& codes, const Rows* rows) {
  const size_t count = codes.size() / inputs_;
  std::vector<double> outputs(count * scales_.size());
  for (size_t row = 0; row < count; ++row) {
    if (rows != nullptr) refine(&rows->inputs[row * inputs_]);
    recall(&codes[row * inputs_], &outputs[row * scales_.size()]);
  }
  return outputs;
}

void Learner::run_epoch(Lesson& lesson) {
  const Rows& rows = lesson.rows;
  for (const size_t row : lesson.order) {
    const size_t first_target = row * rows.target_count;
    refine(&rows.inputs[row * rows.input_count]);
    train(&lesson.codes[row * rows.input_count], &rows.targets[first_target],
          &lesson.online[first_target]);
  }
}

Trainer::Trainer(const Rows& rows, std::vector<uint16_t> codes, const TrainingSection& training)
    : lesson_{rows, std::move(codes), {}, std::vector<double>(rows.targets.size())},
      shuffled_(training.order == Order::kShuffled),
      shuffler_(training.seed) {
  lesson_.order = sample_order(rows, lesson_.codes, training.order);
}

const std::vector<double>& Trainer::run_epoch(Learner& learner) {
  if (shuffled_) shuffler_.shuffle(lesson_.order.data(), lesson_.order.size());
  learner.run_epoch(lesson_);
  return lesson_.online;
}

}  // namespace cmacsim
