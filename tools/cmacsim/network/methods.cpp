#include "cmacsim/network/methods.hpp"

#include <fmt/format.h>

#include "reference/batch.hpp"
#include "reference/kernel.hpp"
#include "reference/least_squares.hpp"
#include "reference/lms.hpp"

namespace cmacsim {
namespace {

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
  refuse_if(!network.has_equal_levels() || !network.knee.empty(), "network.continuous",
            "a continuous basis needs equal levels; leave out network.thresholds, network.knee and "
            "network.quantiser");
}

}  // namespace

void check_method(const Request& scenario, Backend backend) {
  const NetworkSection& network = scenario.network;
  const TrainingSection& training = scenario.training;
  const bool direct = is_solved_directly(training.method);
  if (backend != Backend::kReference) check_accelerator_can(scenario);
  if (network.continuous) check_continuous(network);
  refuse_if(scenario.has("training.ridge") && !direct, "training.ridge",
            "only training.method = \"least_squares\" or \"kernel\" takes one; leave it out");
  refuse_if(training.smoothing != 0 && training.method != Method::kLms, "training.smoothing",
            "smoothing is a step of LMS; leave it out, or use training.method = \"lms\"");
  refuse_if(training.momentum != 0 && direct, "training.momentum",
            "this training.method takes no steps; leave it out");
  refuse_if(!training.resume.empty() && direct, "training.resume",
            "this training.method does not start from earlier weights; leave it out");
  refuse_if(!training.resume.empty() && network.ideal_hash, "network.ideal_hash",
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
    const uint64_t entries = train.size() * scenario.network.overlays;
    refuse_if(entries > reference::SampleMatrix::kMaxEntries, "training.method",
              fmt::format("this method holds training rows times overlays in memory, at most {}, "
                          "not {}; use fewer of either, or \"lms\"",
                          reference::SampleMatrix::kMaxEntries, entries));
  }
}

reference::Features features_of(const Part& part, bool ideal_hash) {
  return {part.descriptor, part.settings.basis,
          ideal_hash ? std::optional(part.settings.seed) : std::nullopt};
}

std::unique_ptr<reference::Method> reference_method(const Network& network,
                                                    const Scenario& scenario) {
  const TrainingSection& training = scenario.training;
  reference::Features features = features_of(network.parts[0], scenario.network.ideal_hash);
  switch (training.method) {
    case Method::kBatch:
      return std::make_unique<reference::Batch>(std::move(features), training.momentum);
    case Method::kLeastSquares:
      return std::make_unique<reference::LeastSquares>(std::move(features), training.ridge);
    case Method::kKernel:
      return std::make_unique<reference::Kernel>(std::move(features), training.ridge);
    case Method::kLms:
      break;
  }
  return std::make_unique<reference::Lms>(std::move(features), training.momentum);
}

double batch_rate_limit(const Network& network, const Scenario& scenario, const Rows& train) {
  reference::Features features = features_of(network.parts[0], scenario.network.ideal_hash);
  const std::vector<uint16_t> codes = network.input_codes(train);
  reference::SampleMatrix matrix;
  double fractions[cmac::kMaxInputs] = {};
  for (size_t first = 0; first < codes.size(); first += train.input_count) {
    network.level_fractions(&train.inputs[first], &codes[first], fractions);
    features.locate({&codes[first], scenario.network.continuous ? fractions : nullptr});
    matrix.add_row(features);
  }
  return matrix.batch_rate_limit() * (1 + scenario.training.momentum);
}

}  // namespace cmacsim
