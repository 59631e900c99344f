// Everything that a user can set. scenario_keys.cpp ties each member to its key.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cmacsim/control/control_section.hpp"
#include "cmacsim/split.hpp"
#include "cmacsim/study_section.hpp"
#include "core/hardware.hpp"
#include "core/scaling.hpp"
#include "platform/rv32_settings.hpp"
#include "support/errors.hpp"
#include "testbench/harness/job.hpp"

namespace cmacsim {

enum class Quantiser { kUniform, kQuantiles };
enum class Order { kShuffled, kFile, kSerpentine, kGray };
enum class Method { kLms, kBatch, kLeastSquares, kKernel };
enum class OnStrays { kSkip, kKeep };
enum class Cpu { kHost, kRv32 };

struct DataSection {
  std::filesystem::path train;
  std::filesystem::path test;
  std::string generator;
  std::optional<uint32_t> rows;  // these three are the generator's
  std::optional<double> noise;
  std::optional<uint32_t> seed;
  std::vector<std::string> inputs;
  std::vector<std::string> targets;
  std::vector<uint32_t> grid{};  // these three are for a generator's function on a grid
  std::optional<uint32_t> spacing{};
  std::vector<double> test_range{};
  std::optional<SplitRule> split{};
  std::vector<std::string> missing{};
  std::optional<OnStrays> strays{};
};

using Lags = std::vector<std::vector<uint32_t>>;  // a list for each column, or one for all

struct SeriesSection {
  std::optional<bool> enabled;
  std::optional<Lags> input_lags;
  std::optional<Lags> output_lags;
  std::optional<bool> step;
  std::vector<std::string> test_inputs;
  std::vector<std::string> test_targets;

  bool active() const {
    return enabled.value_or(input_lags || output_lags || step || !test_inputs.empty() ||
                            !test_targets.empty());
  }
};

struct InspectSection {
  std::optional<bool> enabled;
  std::vector<std::vector<double>> points;

  bool active() const { return enabled.value_or(!points.empty()); }
};

// resolve() fills in what is empty, and gives each list one entry per input.
struct NetworkSection {
  std::optional<uint32_t> overlays;
  std::optional<uint32_t> cell_width;
  std::vector<uint32_t> levels;
  std::vector<std::optional<core::InputRange>> range;
  std::vector<bool> wrap;
  std::vector<double> knee;  // stays empty if no input has one
  Quantiser quantiser = Quantiser::kUniform;
  std::vector<std::vector<double>> thresholds;
  core::Offsets offsets = core::Offsets::kSpread;
  std::vector<uint32_t> steps;
  core::Hash hash = core::Hash::kMixed;
  std::optional<uint64_t> polynomial;
  uint32_t weights = 65536;
  std::optional<double> weight_range;
  core::Layout layout = core::Layout::kPartitioned;
  core::Basis basis = core::Basis::kBinary;
  bool continuous = false;
  bool ideal_hash = false;
  cmac::Variant variant = cmac::Variant::kPlain;
  // Each of these belongs to one variant, and the others ignore it.
  std::optional<uint32_t> resolutions;
  std::optional<uint32_t> modules;
  std::optional<uint32_t> factor_inputs;
  std::optional<uint32_t> recalls;
  std::vector<uint32_t> tree;

  double knee_of(size_t input) const { return knee.empty() ? 0 : knee.at(input); }
};

struct TrainingSection {
  Method method = Method::kLms;
  std::optional<double> ridge;
  std::optional<double> rate;
  std::optional<uint32_t> epochs;
  Order order = Order::kShuffled;
  double smoothing = 0;
  double momentum = 0;
  std::optional<double> goal_rmse;  // at which a sum of products stops growing
  bool center = true;
  uint32_t seed = 1;
  std::filesystem::path resume;
};

struct PlatformSection {
  Cpu cpu = Cpu::kHost;
  testbench::Transfer transfer = testbench::Transfer::kPoll;
  double clock_mhz = 100;
  uint32_t bus_wait_states = 0;
  uint32_t stream_stall_percent = 0;
  std::optional<double> deadline_us;
  platform::Rv32Settings rv32;
};

struct Bounds {
  std::optional<double> min;
  std::optional<double> max;
};

// [explore] and [limits], which only `cmacsim explore` uses.
struct ExploreSection {
  std::map<std::string, std::vector<std::string>> values;  // by swept key, each as JSON text
  std::optional<uint32_t> budget;
  uint32_t seed = 1;
  std::map<std::string, double> limits;  // by column of points.csv
};

struct SavedNetwork;

struct Scenario {
  std::filesystem::path file;
  DataSection data;
  SeriesSection series;
  NetworkSection network;
  TrainingSection training;
  core::Hardware accelerator;
  PlatformSection platform;
  InspectSection inspect;
  ControlSection control;
  StudySection study;
  std::map<std::string, Bounds> expect;  // by dotted name in results.json
  ExploreSection explore;

  std::map<std::string, std::string> places;    // where each key was set: "demo.toml:12"
  std::shared_ptr<const SavedNetwork> resumed;  // the file that training.resume names
  std::vector<std::string> notes;               // what was chosen for the user

  bool has(const std::string& key) const { return places.count(key) != 0; }

  // The error as the user should see it, with the place where its key was set.
  InputError locate(const core::SettingError& error) const {
    const std::string place = has(error.key()) ? places.at(error.key()) : file.string();
    return InputError{place + ": " + error.key() + ": " + error.what() + "."};
  }
};

}  // namespace cmacsim
