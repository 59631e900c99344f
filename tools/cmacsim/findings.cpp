#include "cmacsim/findings.hpp"

#include <fmt/format.h>

#include <cmath>

#include "support/text.hpp"

namespace cmacsim {
namespace {

void note_rounding(Results& results, const char* name, double asked, double used) {
  constexpr double kUnnoticeable = 1e-4;  // the multiplier's own rounding is finer
  if (std::abs(used - asked) <= kUnnoticeable * asked) return;
  results.notes.push_back(fmt::format(
      "The {} was rounded from {:g} to {:g} to suit the hardware; the reference uses that too.",
      name, asked, used));
}

// Resumed weights keep their format, so advice to change it needs a word more.
const char* unless_resumed(const Scenario& resolved) {
  return resolved.resumed ? " Resumed weights keep their range and bits: to change those, train "
                            "anew without training.resume."
                          : "";
}

void note_accuracy(Results& results, double error, const Scenario& resolved) {
  constexpr double kNoticeableLoss = 1.05;
  if (!std::isfinite(error)) {
    results.failures.emplace_back(
        "Training diverged. Lower training.rate or training.momentum, or add weights.");
  } else if (error >= results.baseline.overall && error > 0) {
    results.notes.push_back(fmt::format(
        "The network does no better than always answering with the mean {}(RMSE {:.4g}).",
        resolved.series.step.value_or(false) ? "step " : "", results.baseline.overall));
  } else if (results.reference && error > kNoticeableLoss * results.reference->test.overall) {
    results.notes.push_back(fmt::format(
        "Fixed point loses over 5% against double precision. Raise accelerator.weight_bits or "
        "training.rate, or change network.weight_range.{}",
        unless_resumed(resolved)));
  }
}

// Each update fits the sample just seen, and its neighbour comes next. That keeps the online error
// small even while the weights behind are being overwritten.
void note_tracking(Results& results, const Fit& fit, const TrainingSection& training) {
  constexpr double kFarBelow = 0.5;
  constexpr double kLearnedAnyway = 0.05;  // of the error of answering with the mean
  if (!fit.online || !(fit.online->overall < kFarBelow * fit.train.overall) ||
      fit.train.overall <= kLearnedAnyway * results.baseline.overall) {
    return;
  }
  std::vector<std::string> changes;
  if (training.order != Order::kShuffled) changes.emplace_back("set training.order = \"shuffled\"");
  if (training.rate > 0.5) changes.emplace_back("lower training.rate to 0.5 or less");
  changes.emplace_back("raise training.epochs");
  results.notes.push_back(fmt::format(
      "The network is tracking, and has not learned: its RMSE on the training rows is {:.4g} while "
      "it trains, but {:.4g} with the weights frozen. To store the function, {}. If the gap stays, "
      "add "
      "network.weights, or an input that explains the drift.",
      fit.online->overall, fit.train.overall, fmt::join(changes, ", ")));
}

}  // namespace

uint64_t note_clamped_inputs(std::vector<std::string>& notes, const ScaledNetwork& network,
                             const Columns& columns, const std::vector<uint16_t>& codes,
                             const char* rows) {
  const std::vector<uint64_t> counts = network.count_clamped(codes);
  uint64_t total = 0;
  std::vector<std::string> parts;
  for (size_t i = 0; i < counts.size(); ++i) {
    if (counts[i] == 0) continue;
    total += counts[i];
    parts.push_back(fmt::format("{} of {}", counts[i], in_quotes(columns.input_name(i))));
  }
  if (total != 0) {
    notes.push_back(fmt::format("Values in the {} rows outside network.range were clamped: {}.",
                                rows, fmt::join(parts, ", ")));
  }
  return total;
}

void note_simulation(Results& results, const testbench::SimulationResult& simulation) {
  if (simulation.comparison && !simulation.comparison->first_mismatch.empty()) {
    results.failures.push_back("First mismatch: " + simulation.comparison->first_mismatch);
  }
  if (!simulation.failure.empty()) results.failures.push_back(simulation.failure);
  if (!simulation.passed() && results.failures.empty()) {
    results.failures.emplace_back("The model and the RTL differ.");
  }
}

void note_learning(Results& results, const Scenario& resolved) {
  const core::Settings& settings = results.network.settings;
  const double rate = core::effective_rate(results.network.descriptor);
  if (results.batch_rate_limit && rate >= *results.batch_rate_limit) {
    results.notes.push_back(fmt::format(
        "Batch updating diverges at rates from {:.4g} on. Lower training.rate, or leave it out.",
        *results.batch_rate_limit));
  } else if (results.fit && resolved.training.method == Method::kLms) {
    note_tracking(results, *results.fit, resolved.training);
  }
  const double full_cover = std::pow(settings.width(), settings.inputs.size());
  if (resolved.training.method == Method::kKernel) {
    results.notes.push_back(
        fmt::format("The kernel stands for the full cover of cells {} levels wide. It keeps a "
                    "value for each training row, and uses no hash and none of the weights.",
                    settings.width()));
  } else if (settings.overlays > full_cover) {
    results.notes.push_back(
        fmt::format("The full cover has {} overlays, so the other {} only repeat them.", full_cover,
                    settings.overlays - full_cover));
  }
}

bool clearly_over(double error, double bound, size_t test_rows) {
  return error > bound * (1.1 + 2 / std::sqrt(test_rows));
}

void judge_fit(Results& results, const Scenario& resolved, const Dataset& data) {
  const auto bounds_error = [](const auto& expectation) {
    const std::string& name = expectation.first;
    const std::string figure = name.substr(name.rfind('.') + 1);
    return starts_with(name, "accuracy.") && (expectation.second.min || expectation.second.max) &&
           (starts_with(figure, "test_") || figure == "free_run_rmse");
  };
  if (!results.fit || !results.failures.empty() ||
      std::any_of(resolved.expect.begin(), resolved.expect.end(), bounds_error)) {
    return;
  }
  const auto judge = [&](const Rmse& error, const Rmse& of_mean, const char* figure) {
    for (size_t i = 0; i < error.by_target.size() && results.failures.empty(); ++i) {
      const double baseline = of_mean.by_target[i];
      if (baseline == 0 || !clearly_over(error.by_target[i], baseline, data.test.size())) continue;
      results.failures.push_back(fmt::format(
          "The fit of {} is clearly worse than always answering with the mean: {} is {:.4g}, "
          "against {:.4g}. To accept that, bound \"accuracy.{}\" in [expect].",
          in_quotes(data.columns.target_name(i)), figure, error.by_target[i], baseline, figure));
    }
  };
  judge(results.fit->test, results.baseline, "test_rmse");
  if (results.fit->free_run && results.free_run_baseline) {
    judge(*results.fit->free_run, *results.free_run_baseline, "free_run_rmse");
  }
}

void note_findings(Results& results, const Scenario& resolved) {
  const ScaledNetwork& network = results.network;
  note_rounding(results, "rate", network.settings.rate, core::effective_rate(network.descriptor));
  note_rounding(results, "smoothing", network.settings.smoothing,
                core::effective_smoothing(network.descriptor));
  if (results.saturated_weights != 0) {
    results.notes.push_back(fmt::format(
        "Updates that saturated a weight: {}. A larger network.weight_range avoids it.{}",
        results.saturated_weights, unless_resumed(resolved)));
  }
  if (results.fit) note_accuracy(results, results.fit->test.overall, resolved);
}

}  // namespace cmacsim
