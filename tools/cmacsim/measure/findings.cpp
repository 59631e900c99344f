#include "cmacsim/measure/findings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "support/text.hpp"

namespace cmacsim {
namespace {

void note_rounding(Results& results, const std::string& name, double asked) {
  constexpr double kUnnoticeable = 1e-4;  // the multiplier's own rounding is finer
  const double used = results.figure("/effective/" + name);
  if (std::abs(used - asked) <= kUnnoticeable * asked) return;
  results.note(fmt::format(
      "The {} was rounded from {:g} to {:g} to suit the hardware; the reference uses that too.",
      name, asked, used));
}

// Resumed weights keep their format, so advice to change it needs a word more.
const char* unless_resumed(const Plan& plan) {
  return plan.resumed ? " Resumed weights keep their range and bits: to change those, train anew "
                        "without training.resume."
                      : "";
}

void note_accuracy(Results& results, const Plan& plan) {
  constexpr double kNoticeableLoss = 1.05;
  const double error = results.figure("/accuracy/test_rmse");
  const double baseline = results.figure("/accuracy/baseline_test_rmse");
  if (!std::isfinite(error)) {
    results.fail("Training diverged. Lower training.rate or training.momentum, or add weights.");
  } else if (plan.data->train.classes != 0) {
    if (results.figure("/accuracy/test_accuracy") <=
        results.figure("/accuracy/baseline_test_accuracy"))
      results.note("The network does no better than always answering with the commonest class.");
  } else if (error >= baseline && error > 0) {
    results.note(fmt::format(
        "The network does no better than always answering with the mean {}(RMSE {:.4g}).",
        plan.scenario.series.step ? "step " : "", baseline));
  } else if (error > kNoticeableLoss * results.figure("/accuracy/reference_test_rmse")) {
    results.note(fmt::format(
        "Fixed point loses over 5% against double precision. Raise accelerator.weight_bits or "
        "training.rate, or change network.weight_range.{}",
        unless_resumed(plan)));
  }
}

// Each update fits the sample just seen, and its neighbour comes next. That keeps the online error
// small even while the weights behind are being overwritten.
void note_tracking(Results& results, const TrainingSection& training) {
  constexpr double kFarBelow = 0.5;
  constexpr double kLearnedAnyway = 0.05;  // of the error of answering with the mean
  const double online = results.figure("/accuracy/online_rmse");
  const double frozen = results.figure("/accuracy/train_rmse");
  if (!(online < kFarBelow * frozen) ||
      frozen <= kLearnedAnyway * results.figure("/accuracy/baseline_test_rmse"))
    return;
  std::vector<std::string> changes;
  if (training.order != Order::kShuffled) changes.emplace_back("set training.order = \"shuffled\"");
  if (training.rate > 0.5) changes.emplace_back("lower training.rate to 0.5 or less");
  changes.emplace_back("raise training.epochs");
  results.note(fmt::format(
      "The network is tracking, and has not learned: its RMSE on the training rows is {:.4g} while "
      "it trains, but {:.4g} with the weights frozen. To store the function, {}. If the gap stays, "
      "add network.weights, or an input that explains the drift.",
      online, frozen, fmt::join(changes, ", ")));
}

void note_learning(Results& results, const Scenario& scenario) {
  if (const double limit = results.figure("/effective/batch_rate_limit");
      results.figure("/effective/rate") >= limit) {
    results.note(fmt::format(
        "Batch updating diverges at rates from {:.4g} on. Lower training.rate, or leave it out.",
        limit));
  } else if (scenario.training.method == Method::kLms) {
    note_tracking(results, scenario.training);
  }
  const NetworkSection& network = scenario.network;
  const double full_cover = std::pow(network.width(), network.levels.size());
  if (scenario.training.method == Method::kKernel) {
    results.note(
        fmt::format("The kernel stands for the full cover of cells {} levels wide. It keeps a "
                    "value for each training row, and uses no hash and none of the weights.",
                    network.width()));
  } else if (network.overlays > full_cover) {
    results.note(fmt::format("The full cover has {} overlays, so the other {} only repeat them.",
                             full_cover, network.overlays - full_cover));
  }
}

}  // namespace

uint64_t note_clamped_inputs(std::vector<std::string>& notes, const Network& network,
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

void note_findings(Results& results, const Plan& plan, Backend backend) {
  const Scenario& scenario = plan.scenario;
  for (const auto& [key, place] : plan.request.places) {
    const bool needs_rv32 =
        starts_with(key, "processor.") || starts_with(key, "platform.background_");
    if (needs_rv32 && is_timed(backend) && scenario.platform.cpu == Cpu::kHost)
      results.note(key + " does nothing unless platform.cpu is \"rv32\".");
  }
  note_rounding(results, "rate", scenario.training.rate);
  note_rounding(results, "smoothing", scenario.training.smoothing);
  if (const double count = results.figure("/counts/saturated_weights"); count != 0) {
    results.note(fmt::format(
        "Updates that saturated a weight: {:.0f}. A larger network.weight_range avoids it.{}",
        count, unless_resumed(plan)));
  }
  if (results.figures.contains("accuracy")) note_accuracy(results, plan);
  note_learning(results, scenario);
}

bool clearly_over(double error, double bound, size_t test_rows) {
  return error > bound * (1.1 + 2 / std::sqrt(test_rows));
}

void judge_fit(Results& results, const Plan& plan) {
  for (const auto& [name, bounds] : plan.request.expect) {
    const std::string figure = name.substr(name.rfind('.') + 1);
    if (starts_with(name, "accuracy.") &&
        (starts_with(figure, "test_") || figure == "free_run_rmse"))
      return;
  }
  const Dataset& data = *plan.data;
  if (data.test.classes != 0) {
    const double right = results.figure("/accuracy/test_accuracy");
    const double baseline = results.figure("/accuracy/baseline_test_accuracy");
    if (!results.passed() ||
        !clearly_over(1 - right, 1 - baseline + 1.0 / data.test.size(), data.test.size()))
      return;
    return results.fail(fmt::format(
        "The network is clearly worse than always answering with the commonest class: {:.1f}% "
        "right, against {:.1f}%. To accept that, bound \"accuracy.test_accuracy\" in [expect].",
        100 * right, 100 * baseline));
  }
  const Json targets = results.figures["accuracy"]["targets"];
  for (const std::string figure : {"test_rmse", "free_run_rmse"}) {
    for (size_t i = 0; i < data.test.target_count; ++i) {
      const std::string& name = data.columns.target_name(i);
      const double error = targets[name].value(figure, 0.0);
      const double baseline = targets[name].value("baseline_" + figure, 0.0);
      // The mean of a constant is exact, but for rounding.
      const bool is_constant = baseline <= 1e-12 * std::abs(data.statistics.target_means[i]);
      if (!results.passed() || is_constant || !clearly_over(error, baseline, data.test.size()))
        continue;
      results.fail(fmt::format(
          "The fit of {} is clearly worse than always answering with the mean: {} is {:.4g}, "
          "against {:.4g}. To accept that, bound \"accuracy.{}\" in [expect].",
          in_quotes(name), figure, error, baseline, figure));
    }
  }
}

}  // namespace cmacsim
