#include "cmacsim/methods.hpp"

#include <fmt/format.h>

#include "cmacsim/validation.hpp"
#include "reference/batch.hpp"
#include "reference/kernel.hpp"
#include "reference/least_squares.hpp"
#include "reference/lms.hpp"

namespace cmacsim {
namespace {

void refuse_if(bool refused, const char* key, const std::string& reason) {
  if (refused) throw core::SettingError(key, reason);
}

void check_accelerator_can(const Scenario& scenario) {
  const auto lacks = [](bool wanted, const char* key, const char* what) {
    refuse_if(wanted, key, fmt::format("the accelerator {}; use --backend reference", what));
  };
  lacks(scenario.training.method != Method::kLms, "training.method",
        "learns by LMS, one sample at a time");
  lacks(scenario.training.momentum != 0, "training.momentum", "has no momentum");
  lacks(scenario.network.continuous, "network.continuous", "sees only each input's level");
  lacks(scenario.network.ideal_hash, "network.ideal_hash", "has no ideal hash");
  refuse_if(scenario.network.overlays > cmac::kMaxOverlays, "network.overlays",
            fmt::format("the accelerator takes at most {} overlays; use fewer, or a "
                        "network.cell_width with --backend reference",
                        cmac::kMaxOverlays));
}

void check_continuous(const NetworkSection& network) {
  refuse_if(network.basis == core::Basis::kBinary, "network.continuous",
            "the binary basis is flat across a cell; choose another network.basis");
  const bool has_thresholds = std::any_of(network.thresholds.begin(), network.thresholds.end(),
                                          [](const auto& list) { return !list.empty(); });
  refuse_if(has_thresholds || network.quantiser != Quantiser::kUniform || !network.knee.empty(),
            "network.continuous",
            "a continuous basis needs equal levels; leave out network.thresholds, network.knee and "
            "network.quantiser");
}

// The best on a fifth of the training rows, or of a sample of them.
double chosen_ridge(Scenario scenario, const Dataset& data) {
  constexpr double kWithoutValidation = 0.01;
  const Rows& train = data.train;
  if (train.size() < Validation::kLeastRows) return kWithoutValidation;
  const size_t most_rows = scenario.training.method == Method::kKernel ? 2000 : 5000;
  const Fold fold = std::move(folds_of(train, data.split.in_blocks, 1, most_rows)[0]);
  const Rows& fitted = fold.train;
  const Rows& held_out = fold.held_out;
  const ScaledNetwork network = initial_network(scenario, RowStatistics(train));
  double best_ridge = 0;
  double best_error = INFINITY;
  for (const double ridge : {1.0, 0.3, 0.1, 0.03, 0.01, 1e-3, 1e-4}) {
    scenario.training.ridge = ridge;
    ReferenceLearner learner(network, scenario);
    Trainer(fitted, network.input_codes(fitted), scenario.training).run_epoch(learner);
    const double error =
        rmse(learner.predict(network.input_codes(held_out), &held_out), held_out).overall;
    if (error >= best_error) break;
    best_ridge = ridge;
    best_error = error;
  }
  return best_ridge;
}

}  // namespace

void check_method(const Scenario& scenario, Backend backend) {
  const NetworkSection& network = scenario.network;
  const TrainingSection& training = scenario.training;
  const bool direct = is_solved_directly(training.method);
  if (backend != Backend::kReference) check_accelerator_can(scenario);
  if (network.continuous) check_continuous(network);
  refuse_if(training.ridge && !direct, "training.ridge",
            "only training.method = \"least_squares\" or \"kernel\" takes one; leave it out");
  refuse_if(training.smoothing != 0 && training.method != Method::kLms, "training.smoothing",
            "smoothing is a step of LMS; leave it out, or use training.method = \"lms\"");
  refuse_if(training.momentum != 0 && direct, "training.momentum",
            "this training.method takes no steps; leave it out");
  refuse_if(scenario.resumed && direct, "training.resume",
            "this training.method does not start from earlier weights; leave it out");
  refuse_if(scenario.resumed && network.ideal_hash, "network.ideal_hash",
            "saved weights belong to their own hash; leave it out");
  refuse_if(training.method == Method::kKernel && network.basis != core::Basis::kBinary,
            "network.basis", "the kernel counts the weights that two points share; use \"binary\"");
}

void check_method_size(const Scenario& scenario, const Rows& train) {
  const Method method = scenario.training.method;
  if (method == Method::kKernel) {
    refuse_if(train.size() > reference::Kernel::kMaxSamples, "training.method",
              fmt::format("the kernel has an entry for each pair of training rows, so it takes at "
                          "most {}, not {}; use fewer, or \"least_squares\"",
                          reference::Kernel::kMaxSamples, train.size()));
  } else if (method != Method::kLms) {
    const uint64_t entries = train.size() * scenario.network.overlays.value_or(1);
    refuse_if(entries > reference::SampleMatrix::kMaxEntries, "training.method",
              fmt::format("this method holds training rows times overlays in memory, at most {}, "
                          "not {}; use fewer of either, or \"lms\"",
                          reference::SampleMatrix::kMaxEntries, entries));
  }
}

Scenario as_lms(Scenario scenario) {
  constexpr double kRate = 0.25;
  constexpr uint32_t kEpochs = 8;
  if (scenario.training.method == Method::kLms) return scenario;
  scenario.training.rate = kRate;
  scenario.training.epochs = kEpochs;
  return scenario;
}

Scenario resolve_method(const Scenario& given, Scenario tuned, const Dataset& data) {
  constexpr uint32_t kUsualBatchEpochs = 200;
  const Rows& train = data.train;
  TrainingSection& training = tuned.training;
  if (training.method == Method::kLms) return tuned;
  check_method(tuned, Backend::kReference);
  check_method_size(tuned, train);
  if (training.method == Method::kBatch) {
    training.epochs = given.training.epochs.value_or(kUsualBatchEpochs);
    if (given.training.rate) {
      training.rate = given.training.rate;
      return tuned;
    }
    training.rate =
        batch_rate_limit(initial_network(tuned, RowStatistics(train)), tuned, train) / 2;
    tuned.notes.push_back(fmt::format("Batch updating: {} epochs at rate {:.4g}, half its limit.",
                                      *training.epochs, *training.rate));
    return tuned;
  }
  training.epochs = 1;
  if (training.ridge) return tuned;
  training.ridge = chosen_ridge(tuned, data);
  tuned.notes.push_back(fmt::format(
      "Solved in one pass, with ridge = {} chosen on the training data.", *training.ridge));
  return tuned;
}

reference::Features features_of(const ScaledNetwork& network, bool ideal_hash) {
  return {network.descriptor, network.settings.basis,
          ideal_hash ? std::optional(network.settings.seed) : std::nullopt};
}

std::unique_ptr<reference::Method> reference_method(const ScaledNetwork& network,
                                                    const Scenario& resolved) {
  const TrainingSection& training = resolved.training;
  reference::Features features = features_of(network, resolved.network.ideal_hash);
  const double ridge = training.ridge.value_or(0);
  switch (training.method) {
    case Method::kBatch:
      return std::make_unique<reference::Batch>(std::move(features), training.momentum);
    case Method::kLeastSquares:
      return std::make_unique<reference::LeastSquares>(std::move(features), ridge);
    case Method::kKernel:
      return std::make_unique<reference::Kernel>(std::move(features), ridge);
    case Method::kLms:
      break;
  }
  return std::make_unique<reference::Lms>(std::move(features), training.momentum);
}

double batch_rate_limit(const ScaledNetwork& network, const Scenario& resolved, const Rows& train) {
  reference::Features features = features_of(network, resolved.network.ideal_hash);
  const std::vector<uint16_t> codes = network.input_codes(train);
  reference::SampleMatrix matrix;
  double fractions[cmac::kMaxInputs] = {};
  for (size_t first = 0; first < codes.size(); first += train.input_count) {
    network.level_fractions(&train.inputs[first], &codes[first], fractions);
    features.locate({&codes[first], resolved.network.continuous ? fractions : nullptr});
    matrix.add_row(features);
  }
  return matrix.batch_rate_limit() * (1 + resolved.training.momentum);
}

}  // namespace cmacsim
