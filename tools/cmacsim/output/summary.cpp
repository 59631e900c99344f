#include "cmacsim/output/summary.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <sstream>

#include "cmacsim/network/inspection.hpp"
#include "cmacsim/output/target_summary.hpp"
#include "support/text.hpp"

namespace cmacsim {
namespace {

// A failure of firmware goes on with its place and backtrace.
std::string failure_lines(const std::string& failure) {
  std::istringstream lines(failure);
  std::string text;
  for (std::string line; std::getline(lines, line);)
    text += labelled(text.empty() ? "Failure" : "", line);
  return text;
}

double figure(const Json& json, const char* name) { return json.value(name, double{NAN}); }

std::string network_lines(const Json& results) {
  const Json& scenario = results.at("scenario");
  const Json& network = scenario.at("network");
  const auto names = [&](const char* key) {
    std::vector<std::string> list = scenario.at("data").value(key, Json::array({"its own past"}));
    for (std::string& name : list) {
      if (std::all_of(name.begin(), name.end(), is_digit)) name.insert(0, "column ");
    }
    return fmt::to_string(fmt::join(list, ", "));
  };
  const std::vector<uint32_t> levels = network.at("levels");
  return labelled("Data", fmt::format("{} from {}; {} training and {} test rows", names("targets"),
                                      names("inputs"), figure(results.at("rows"), "train"),
                                      figure(results.at("rows"), "test"))) +
         labelled("Split", results.at("split").at("reason")) +
         labelled("Network",
                  fmt::format("overlays {}, levels {}, weights {} for each output, epochs {}",
                              figure(network, "overlays"), fmt::join(levels, " x "),
                              figure(results.at("memory"), "usable_words"),
                              figure(scenario.at("training"), "epochs")));
}

double percent(const Json& json, const char* name) { return 100 * figure(json, name); }

std::string class_lines(const Json& accuracy) {
  constexpr size_t kMostInMatrix = 10;
  constexpr size_t kLongestName = 16;
  std::string text =
      labelled("Accuracy", fmt::format("{:.1f}% of the test rows right (double precision {:.1f}%, "
                                       "the commonest class alone {:.1f}%); training rows {:.1f}%",
                                       percent(accuracy, "test_accuracy"),
                                       percent(accuracy, "reference_test_accuracy"),
                                       percent(accuracy, "baseline_test_accuracy"),
                                       percent(accuracy, "train_accuracy")));
  if (accuracy.contains("block_test_accuracy")) {
    text += labelled("If a log", fmt::format("expect {:.1f}% on later rows (the commonest class "
                                             "alone {:.1f}%), and set data.split = \"tail\"",
                                             percent(accuracy, "block_test_accuracy"),
                                             percent(accuracy, "baseline_block_test_accuracy")));
  }
  const std::vector<std::string> classes = accuracy.at("classes");
  if (classes.size() > kMostInMatrix) return text;
  text += labelled("Confusion",
                   "a row for each true class, and a column for each answer, in the same order");
  for (size_t i = 0; i < classes.size(); ++i) {
    text += labelled(
        "", fmt::format("{0:<{1}.{1}}{2:>6}", classes[i], kLongestName,
                        fmt::join(accuracy.at("confusion")[i].get<std::vector<size_t>>(), " ")));
  }
  return text;
}

std::string error_text(const Json& figures) {
  return figures.contains("test_accuracy")
             ? fmt::format("{:.1f}% right", percent(figures, "test_accuracy"))
             : fmt::format("test RMSE {:.4g}", figure(figures, "test_rmse"));
}

std::string accuracy_lines(const Json& results) {
  const Json& accuracy = results.at("accuracy");
  if (accuracy.contains("test_accuracy")) return class_lines(accuracy);
  const bool of_steps = results.value("/scenario/series/step"_json_pointer, false);
  std::string text = labelled(
      "Accuracy",
      fmt::format("test RMSE {:.4g} (double precision {:.4g}, the mean {}alone {:.4g}); training "
                  "rows {:.4g}",
                  figure(accuracy, "test_rmse"), figure(accuracy, "reference_test_rmse"),
                  of_steps ? "step " : "", figure(accuracy, "baseline_test_rmse"),
                  figure(accuracy, "train_rmse")));
  if (figure(accuracy, "test_rmse") > 0.95 * figure(accuracy, "baseline_test_rmse"))
    text += labelled("", "the network has learned little or nothing that holds on the test rows");
  if (accuracy.contains("block_test_rmse")) {
    text += labelled(
        "If a log",
        fmt::format(
            "expect {:.4g} on later rows (the mean alone {:.4g}), and set data.split = \"tail\". "
            "The error above is between rows, as suits a sweep",
            figure(accuracy, "block_test_rmse"), figure(accuracy, "baseline_block_test_rmse")));
  }
  if (accuracy.contains("free_run_rmse")) {
    text += labelled(
        "Free run",
        fmt::format(
            "test RMSE {:.4g} when fed its own outputs (double "
            "precision {:.4g}, the mean output alone {:.4g}); the line above is one step ahead",
            figure(accuracy, "free_run_rmse"), figure(accuracy, "reference_free_run_rmse"),
            figure(accuracy, "baseline_free_run_rmse")));
  }
  if (accuracy.at("targets").size() == 1) return text;
  for (const auto& target : accuracy.at("targets").items()) {
    text +=
        labelled("", fmt::format("{}: {:.4g}", target.key(), figure(target.value(), "test_rmse")));
  }
  return text;
}

std::string timing_lines(const Json& results) {
  const Json& latency = results.at("latency");
  const bool streamed = results.at("scenario").at("platform").at("transfer") == "stream";
  std::string text = labelled(
      "Latency",
      fmt::format("recall {} cycles (worst {}); as the firmware sees it, {} "
                  "(worst {}){}",
                  figure(latency.at("recall"), "p50"), figure(latency.at("recall"), "max"),
                  figure(latency.at("end_to_end"), "p50"), figure(latency.at("end_to_end"), "max"),
                  streamed ? " for a whole streamed batch" : ""));
  if (latency.contains("deadline_misses")) {
    text += labelled("Deadline", fmt::format("misses: {}", figure(latency, "deadline_misses")));
  }
  if (!results.contains("throughput")) return text;
  const Json& throughput = results.at("throughput");
  std::string rates =
      fmt::format("{:.4g} cycles a recall", figure(throughput, "cycles_per_recall"));
  if (const double train = figure(throughput, "cycles_per_train"); train > 0) {
    rates += fmt::format(", {:.4g} a training step", train);
  }
  return text + labelled("Throughput", rates);
}

std::string control_lines(const Json& control) {
  const auto stage = [&](const char* label, const char* key, const char* when) {
    if (!control.contains(key)) return std::string();
    const Json& errors = control.at(key);
    return labelled(label, fmt::format("RMS error {:.3g} {} {}; PD alone has {:.3g} times that",
                                       figure(errors, "rmse"), control.value("unit", ""), when,
                                       figure(errors, "improvement")));
  };
  const Json& latency = control.at("latency");
  return stage("Learned", "learned", "with the weights frozen") +
         stage("Changed", "changed", "in the first trial with the new load") +
         stage("Recovered", "recovered", "with the weights frozen") +
         labelled("Loop",
                  fmt::format("sample to actuation {} cycles (worst {}), of {} between samples",
                              figure(latency, "p50"), figure(latency, "max"),
                              figure(control, "sample_cycles")));
}

std::string profile_line(const Json& profile) {
  constexpr size_t kFunctionsShown = 4;
  std::vector<std::string> parts;
  for (const auto& group : profile.at("groups").items()) {
    const double mean = figure(group.value(), "mean");
    if (mean != 0) parts.push_back(fmt::format("{} {:.4g}", group.key(), mean));
  }
  const double commands = figure(profile, "commands") / figure(profile, "recalls");
  std::vector<std::string> busiest;
  for (const Json& function : profile.value("functions", Json::array())) {
    if (busiest.size() < kFunctionsShown)
      busiest.push_back(
          fmt::format("{} {:.4g}", function.value("name", ""), figure(function, "own")));
  }
  return labelled(
             "Profile",
             fmt::format("mean cycles{}: {}",
                         commands > 1 ? fmt::format(" in a step of {:.4g} commands", commands) : "",
                         fmt::join(parts, ", "))) +
         (busiest.empty() ? ""
                          : labelled("Functions",
                                     fmt::format("the most cycles: {}", fmt::join(busiest, ", "))));
}

std::string learning_line(const Json& learning) {
  return labelled("Episodes",
                  fmt::format("{}, of which {} reached control.max_steps; in the later half, "
                              "{:.4g} steps and a reward of {:.4g} each",
                              figure(learning, "episodes"), figure(learning, "cut_off"),
                              figure(learning, "mean_steps"), figure(learning, "mean_return")));
}

std::string stack_line(const Json& firmware) {
  if (!firmware.contains("stack_bytes")) return "";
  return labelled("Stack", fmt::format("peak {} bytes of {}", figure(firmware, "stack_peak_bytes"),
                                       figure(firmware, "stack_bytes")));
}

std::string speed_up_line(const Json& speed_up) {
  return labelled(
      "Speed-up",
      fmt::format("over software alone: {:.3g}x polled, {:.3g}x by interrupt, {:.3g}x streamed",
                  figure(speed_up, "poll"), figure(speed_up, "interrupt"),
                  figure(speed_up, "stream")));
}

std::string cosim_line(const Json& cosim) {
  const std::string cycles =
      cosim.at("values_only") == true
          ? "cycles not compared"
          : fmt::format("{} cycle mismatches", figure(cosim, "cycle_mismatches"));
  return labelled("Model/RTL",
                  fmt::format("{} operations, {} value mismatches, {}", figure(cosim, "operations"),
                              figure(cosim, "value_mismatches"), cycles));
}

std::string compared_text(const Json& figures) {
  std::string text = fmt::format("{} weights in all", figure(figures, "weights"));
  if (figures.contains("test_rmse")) text += ", " + error_text(figures);
  if (figures.contains("cycles_per_recall"))
    text += fmt::format(", {:.0f} cycles a recall", figure(figures, "cycles_per_recall"));
  return text;
}

std::string composite_lines(const Json& composite, const Json& plain) {
  const double networks = figure(composite, "networks");
  const std::string modules =
      composite.contains("modules")
          ? fmt::format(", grown to {} modules", figure(composite, "modules"))
          : "";
  return labelled("Composite",
                  fmt::format("{} on {} network{}{}: {}", composite.value("name", ""), networks,
                              networks == 1 ? "" : "s", modules, compared_text(composite))) +
         labelled("Plain",
                  fmt::format("{} overlays: {}", figure(plain, "overlays"), compared_text(plain)));
}

std::string variant_line(const std::string& name, const Json& variant) {
  if (variant.contains("learning")) {
    return labelled("Variant", fmt::format("{} on {}: {:.4g} steps an episode", name,
                                           variant.value("backend", ""),
                                           figure(variant["learning"], "mean_steps")));
  }
  const Json accuracy = variant.value("accuracy", Json::object());
  std::string text = fmt::format(
      "{} on {}: {}", name, variant.value("backend", ""),
      variant.contains("control")
          ? fmt::format("RMS error {:.4g}",
                        variant.value("/control/learned/rmse"_json_pointer, double{NAN}))
          : error_text(accuracy));
  if (accuracy.contains("free_run_rmse"))
    text += fmt::format(", free run {:.4g}", figure(accuracy, "free_run_rmse"));
  return labelled("Variant", text);
}

}  // namespace

std::string verdict_lines(const Json& results) {
  std::string text;
  for (const Json& note : results.at("notes")) text += labelled("Note", note);
  for (const Json& failure : results.at("failures")) text += failure_lines(failure);
  std::string verdict = results.at("verdict") == "pass" ? "PASS" : "FAIL";
  if (const size_t unchecked = results.value("unchecked", Json::array()).size(); unchecked != 0) {
    verdict += fmt::format(", with {} bound{} not checked", unchecked, unchecked == 1 ? "" : "s");
  }
  return text + labelled("Verdict", verdict);
}

std::string run_summary(const Json& results) {
  const bool stands_in = results.value("/firmware/stand_in_data"_json_pointer, false);
  std::string text = results.contains("rows") && !stands_in ? network_lines(results) : "";
  if (results.contains("learning")) text += learning_line(results.at("learning"));
  if (results.contains("control")) text += control_lines(results.at("control"));
  if (results.contains("accuracy")) text += accuracy_lines(results);
  if (results.contains("latency")) text += timing_lines(results);
  if (results.contains("profile")) text += profile_line(results.at("profile"));
  if (results.contains("firmware")) text += stack_line(results.at("firmware"));
  if (results.contains("speed_up")) text += speed_up_line(results.at("speed_up"));
  if (results.contains("composite"))
    text += composite_lines(results.at("composite"), results.at("plain"));
  if (results.contains("cosim")) text += cosim_line(results.at("cosim"));
  text += target_lines(results);
  const Json variants = results.value("variants", Json::object());
  for (const auto& variant : variants.items()) text += variant_line(variant.key(), variant.value());
  if (results.contains("inspect")) text += inspection_text(results.at("inspect"));
  return text + verdict_lines(results);
}

}  // namespace cmacsim
