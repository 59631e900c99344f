#include "cmacsim/composite/composite_learner.hpp"

#include <deque>

#include "cmacsim/composite/composite.hpp"
#include "firmware/composite/composite.hpp"
#include "reference/lms.hpp"

namespace cmacsim {
namespace {

template <class Part>
void share_out(const std::vector<int32_t>& weights, std::deque<Part>& parts) {
  auto next = weights.begin();
  for (auto part = parts.begin(); next != weights.end(); ++part) {
    std::copy_n(next, part->weights().size(), part->weights().begin());
    next += part->weights().size();
  }
}

struct CoreNetworks {
  using Number = int32_t;

  explicit CoreNetworks(const ScaledNetwork& network) {
    for (const core::Descriptor& each : network.composite->networks) {
      parts.emplace_back(each, network.weight_bits);
    }
    share_out(network.weights, parts);
  }

  static int32_t encode(const core::OutputScale& scale, double value) {
    return scale.encode(value);
  }

  void submit(cmac::Kind kind, uint32_t number, const uint16_t* codes, const int32_t* operands,
              int32_t* outputs) {
    core::Cmac& part = parts[number];
    part.network().execute(kind, codes, operands, outputs, part.weights().data());
  }
  void wait() {}

  std::deque<core::Cmac> parts;
};

struct ReferenceNetworks {
  using Number = double;

  explicit ReferenceNetworks(const ScaledNetwork& network) {
    for (const core::Descriptor& each : network.composite->networks) {
      parts.emplace_back(each, network.settings.basis);
      output_counts.push_back(each.registers.output_count);
    }
    share_out(network.weights, parts);
  }

  static double encode(const core::OutputScale& scale, double value) {
    return (value - scale.center) / scale.unit;
  }

  void submit(cmac::Kind kind, uint32_t number, const uint16_t* codes, const double* operands,
              double* outputs) {
    reference::Lms& part = parts[number];
    if (kind == cmac::Kind::kTrain) return part.train(codes, operands, outputs);
    part.recall(codes, outputs);
    if (kind == cmac::Kind::kRecall) return;
    double targets[cmac::kMaxOutputs];
    for (uint32_t i = 0; i < output_counts[number]; ++i) targets[i] = outputs[i] + operands[i];
    part.train(codes, targets, outputs);
  }
  void wait() {}

  std::deque<reference::Lms> parts;
  std::vector<uint32_t> output_counts;
};

template <class Networks, class Base>
class CompositeLearner : public Base {
 public:
  explicit CompositeLearner(const ScaledNetwork& network)
      : Base(network), plan_(network.composite->plan), networks_(network) {}

  void recall(const uint16_t* codes, double* outputs) override {
    composite_.recall(codes, results_);
    decode_results(outputs);
  }

  void train(const uint16_t* codes, const double* targets, double* outputs) override {
    typename Networks::Number encoded[cmac::kMaxOutputs] = {};
    for (size_t t = 0; t < plan_.targets; ++t) {
      encoded[t] = Networks::encode(this->scales_[t], targets[t]);
    }
    composite_.train(codes, encoded, results_);
    decode_results(outputs);
  }

  uint32_t modules() const override { return composite_.modules(); }

 protected:
  cmac::CompositePlan plan_;
  Networks networks_;
  cmac::Composite<Networks> composite_{plan_, networks_};

 private:
  void decode_results(double* outputs) const {
    for (size_t t = 0; t < plan_.targets; ++t) {
      outputs[t] = this->scales_[t].center + this->scales_[t].unit * results_[t];
    }
  }

  typename Networks::Number results_[cmac::kMaxOutputs] = {};
};

class CoreComposite final : public CompositeLearner<CoreNetworks, FixedPointLearner> {
 public:
  using CompositeLearner::CompositeLearner;

  void recall_unscaled(const uint16_t* codes, int32_t* results) override {
    composite_.recall(codes, results);
  }

  std::vector<int32_t> weights() const override {
    std::vector<int32_t> kept;
    for (uint32_t n = 0; n < plan_.kept_networks; ++n) {
      const std::vector<int32_t>& own = networks_.parts[n].weights();
      kept.insert(kept.end(), own.begin(), own.end());
    }
    return kept;
  }

  uint64_t saturated_weights() override {
    uint64_t count = 0;
    for (core::Cmac& part : networks_.parts) count += part.network().tally().saturated_weights;
    return count;
  }
};

}  // namespace

std::unique_ptr<FixedPointLearner> fixed_point_learner(const ScaledNetwork& network) {
  if (network.composite) return std::make_unique<CoreComposite>(network);
  return std::make_unique<CoreLearner>(network);
}

std::unique_ptr<Learner> composite_reference(const ScaledNetwork& network) {
  return std::make_unique<CompositeLearner<ReferenceNetworks, Learner>>(network);
}

}  // namespace cmacsim
