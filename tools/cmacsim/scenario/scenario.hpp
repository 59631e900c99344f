// Every setting of a run, each with its usual value. keys.cpp ties the members to their keys.
#pragma once

#include <cmath>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cmacsim/scenario/devices.hpp"
#include "core/hardware.hpp"
#include "core/scaling.hpp"
#include "firmware/composite/plan.hpp"
#include "firmware/train_and_test.hpp"
#include "platform/rv32_settings.hpp"

namespace cmacsim {

enum class SplitRule { kEveryFifth, kRandom, kTail, kAuto };
inline const std::vector<std::string> kSplitNames = {"every-fifth", "random", "tail", "auto"};
// In the order of cmac::Composition.
inline const std::vector<std::string> kCompositionNames = {"plain", "multi-resolution", "sop",
                                                           "hcmac", "ms-cmac",          "dither"};

enum class OnStrays { kSkip, kKeep };
enum class Quantiser { kUniform, kQuantiles };
enum class Order { kShuffled, kFile, kSerpentine, kGray };
enum class Method { kLms, kBatch, kLeastSquares, kKernel };
enum class Cpu { kHost, kRv32 };

constexpr bool is_solved_directly(Method method) {
  return method == Method::kLeastSquares || method == Method::kKernel;
}

struct DataSection {
  std::filesystem::path train;
  std::filesystem::path test;
  std::vector<std::string> inputs;
  std::vector<std::string> targets;
  std::vector<std::string> categories;
  bool classes = false;
  SplitRule split = SplitRule::kAuto;
  std::vector<std::string> missing;
  OnStrays strays = OnStrays::kSkip;
  std::string generator;  // the rest are its own
  uint32_t rows = 0;      // 0: as many as it usually gives
  double noise = 0;
  uint32_t seed = 1;
  std::vector<uint32_t> grid;
  uint32_t spacing = 1;
  std::vector<double> test_range;
};

using Lags = std::vector<std::vector<uint32_t>>;  // a list for each column, or one for all

struct SeriesSection {
  bool enabled = false;
  Lags input_lags = {{1}};
  Lags output_lags = {{1}};
  bool step = false;
  std::vector<std::string> test_inputs;
  std::vector<std::string> test_targets;
};

struct InspectSection {
  bool enabled = false;
  std::vector<std::vector<double>> points;
};

// In a plan, levels, range and wrap have an entry for each input. So have knee and thresholds,
// unless they are empty.
struct NetworkSection {
  uint32_t overlays = 64;
  uint32_t cell_width = 0;  // 0: the same as overlays
  std::vector<uint32_t> levels;
  std::vector<core::InputRange> range;         // in a request, an empty one is left to the data
  std::vector<core::InputRange> output_range;  // these two only with no table
  std::vector<double> initial_value;
  std::vector<bool> wrap;
  std::vector<double> knee;
  Quantiser quantiser = Quantiser::kUniform;
  std::vector<std::vector<double>> thresholds;
  core::Offsets offsets = core::Offsets::kSpread;
  std::vector<uint32_t> steps;
  core::Hash hash = core::Hash::kMixed;
  uint64_t polynomial = 0;  // 0: from the seed
  uint32_t weights = 65536;
  double weight_range = 16;
  core::Layout layout = core::Layout::kPartitioned;
  core::Basis basis = core::Basis::kBinary;
  bool continuous = false;
  bool ideal_hash = false;
  cmac::Composition composition = cmac::Composition::kPlain;  // the key network.variant
  // Each of these belongs to one composition, and is 0 or empty for the others.
  uint32_t resolutions = 0;
  uint32_t modules = 0;
  uint32_t factor_inputs = 0;
  uint32_t recalls = 0;
  std::vector<uint32_t> tree;
  std::vector<uint32_t> categories;  // no key: a plan has each input's count of them, or 0

  uint32_t width() const { return cell_width != 0 ? cell_width : overlays; }
  double knee_of(size_t input) const { return knee.empty() ? 0 : knee.at(input); }
  size_t threshold_count(size_t input) const {
    return thresholds.empty() ? 0 : thresholds.at(input).size();
  }
  bool is_category(size_t input) const { return !categories.empty() && categories.at(input) != 0; }
  // Categories lie a whole cell apart, so that no two share a weight.
  uint32_t levels_of(size_t input) const {
    return is_category(input) ? categories[input] * width() : levels.at(input);
  }
  bool has_equal_levels() const {
    for (const auto& list : thresholds) {
      if (!list.empty()) return false;
    }
    return quantiser == Quantiser::kUniform;
  }
};

struct TrainingSection {
  Method method = Method::kLms;
  double ridge = 0.01;
  double rate = 0.25;
  uint32_t epochs = 20;
  Order order = Order::kShuffled;
  double smoothing = 0;
  double momentum = 0;
  double goal_rmse = 0;  // at which a sum of products stops growing
  bool center = true;
  uint32_t seed = 1;
  std::filesystem::path resume;
};

// The firmware that `cmacsim run` has for a plant. kOwn: none, as it is the user's to write.
enum class Controller { kOwn, kTracking, kSarsa };

struct ControlSection {
  std::string plant;                     // a built-in one's name, or a library's absolute path
  std::optional<Controller> controller;  // no key: a plan has it from the plant
  double sample_hz = 200;
  uint32_t trials = 30;
  uint32_t change_after = 30;
  double load = 0;
  double disturbance = 0;
  std::vector<double> kp;
  std::vector<double> kd;
  uint32_t lead = 2;
  double dead_zone = 0.001;
  uint32_t episodes = 200;
  uint32_t max_steps = 1000;
  double discount = 1;
  double trace_decay = 0.9;
  double exploration = 0;

  bool active() const { return !plant.empty(); }
};

struct PlatformSection {
  Cpu cpu = Cpu::kHost;
  cmac::Transfer transfer = cmac::Transfer::kPoll;
  double clock_mhz = 100;
  uint32_t bus_wait_states = 0;
  uint32_t stream_stall_percent = 0;
  double deadline_us = INFINITY;
  platform::Rv32Settings rv32;
};

struct TargetSection {
  const Device* device = nullptr;
  std::filesystem::path liberty;  // takes the place of the device
  // The model of memory macros. 0 leaves a figure to the library's flip-flop.
  uint32_t macro_rows = 32;
  double memory_bit_um2 = 0;
  double memory_access_ns = 0;
  double memory_bit_pj = 0;

  // Null if the scenario names no target.
  const Device* chosen() const { return liberty.empty() ? device : &kStandardCells; }
};

struct Scenario {
  DataSection data;
  SeriesSection series;
  NetworkSection network;
  TrainingSection training;
  core::Hardware accelerator;
  PlatformSection platform;
  TargetSection target;
  InspectSection inspect;
  ControlSection control;

  bool has_table() const { return !data.train.empty() || !data.generator.empty(); }
};

// Throws SettingError if `refused`.
inline void refuse_if(bool refused, const std::string& key, const std::string& reason) {
  if (refused) throw core::SettingError(key, reason);
}

}  // namespace cmacsim
