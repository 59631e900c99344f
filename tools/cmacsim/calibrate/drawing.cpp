#include "cmacsim/calibrate/drawing.hpp"

#include <fmt/format.h>

#include <random>

namespace cmacsim {
namespace {

Json draw_build(const std::string& device, std::mt19937_64& random) {
  const auto pick = [&](const Json& values) { return values[random() % values.size()]; };
  const uint32_t inputs = pick({1, 2, 3, 4, 4, 5, 6, 8});
  const uint32_t overlays = pick({4, 8, 16, 16, 32, 32, 64, 128});
  const uint32_t lanes = pick({1, 2, 2, 4, 4, 8});
  Json build = {{"target.device", device},
                {"inputs", inputs},
                {"outputs", pick({1, 1, 1, 1, 1, 2})},
                {"network.overlays", overlays}};
  for (uint32_t i = 0; i < inputs; ++i)
    build["network.levels"].push_back(overlays * pick({1, 2, 3, 4, 8, 16}).get<uint32_t>());
  const std::pair<const char*, Json> choices[] = {
      {"network.quantiser", {"uniform", "uniform", "quantiles"}},
      {"network.basis", {"binary", "binary", "binary", "binary", "linear"}},
      {"network.hash", {"mixed", "mixed", "polynomial", "remainder"}},
      {"network.layout", {"partitioned", "partitioned", "shared"}},
      {"network.weights", {256, 1024, 2048, 4096, 8192, 16384, 65536}},
      {"training.smoothing", {0, 0, 0, 0.0078125}},
      {"accelerator.weight_bits", {8, 10, 12, 16, 16}},
      {"accelerator.multiplier", {false, false, true}},
      {"accelerator.single_port", {false, true}},
      {"accelerator.command_depth", {1, 2, 4}},
      {"accelerator.frozen", {false, true, true}},
      {"accelerator.counters", {false, false, true}},
      {"accelerator.pipeline", {"balanced", "balanced", "deep", "short"}},
      {"platform.transfer", {"poll", "poll", "interrupt", "stream"}}};
  for (const auto& [key, values] : choices) build[key] = pick(values);
  build["accelerator.lanes"] = lanes;
  if (build["network.layout"] == "shared") build["accelerator.banks"] = lanes << random() % 2;
  return build;
}

}  // namespace

CalibrationRun draw_run(const std::string& device, const std::vector<CalibrationRun>& earlier) {
  // Larger builds take many minutes each, and so does routing a part that is nearly full.
  constexpr uint32_t kMostIce40Cells = 12'000;
  constexpr double kMostFill = 0.85;
  size_t number = earlier.size() + 1;
  const auto name = [&] { return fmt::format("drawn-{}", number); };
  const auto has_name = [&](const CalibrationRun& run) { return run.name() == name(); };
  while (std::any_of(earlier.begin(), earlier.end(), has_name)) ++number;
  for (std::mt19937_64 random(number);;) {
    try {
      CalibrationRun run = calibration_run({{"name", name()},
                                            {"held_out", true},
                                            {"flow", "place"},
                                            {"build", draw_build(device, random)}},
                                           "--draw");
      const Device& part = *run.target.device;
      const Footprint guess = estimate(run.design, run.target);
      if (shortage(guess, part).empty() &&
          guess.used.logic_cells <= kMostFill * part.capacity.logic_cells &&
          estimate(run.design, {}).used.logic_cells <= kMostIce40Cells) {
        return run;
      }
    } catch (const core::SettingError&) {
      continue;  // not every combination can be built
    }
  }
}

}  // namespace cmacsim
