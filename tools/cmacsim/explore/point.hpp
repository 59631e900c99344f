// One design of a sweep, and the names of its figures.
#pragma once

#include <array>
#include <map>
#include <string>

#include "cmacsim/scenario/request.hpp"

namespace cmacsim::explore {

// By scenario key. Each value is JSON text, which is also what --set takes.
using Settings = std::map<std::string, std::string>;
using Figures = std::map<std::string, double>;

inline Settings operator+(Settings first, const Settings& second) {
  for (const auto& [key, value] : second) first[key] = value;
  return first;
}

Overrides overrides_of(const Settings& settings, const std::string& place);
// Every key that applies.
Settings settings_of(const Scenario& scenario);
Json settings_json(const Settings& settings);
Settings settings_from(const Json& object);
bool decides_rows(const std::string& key);

namespace figure {
constexpr const char* kError = "validation_rmse";
constexpr const char* kErrorRate = "validation_error_rate";  // for classes, it takes its place
constexpr double kNoError = 0;  // with no table, which leaves every design as accurate as another
constexpr const char* kMedianCycles = "latency_p50_cycles";
constexpr const char* kWorstCycles = "latency_max_cycles";
constexpr const char* kMedianNs = "latency_p50_ns";
constexpr const char* kWorstNs = "latency_max_ns";
constexpr const char* kEndToEndCycles = "end_to_end_max_cycles";
constexpr const char* kEndToEndNs = "end_to_end_max_ns";
constexpr const char* kCyclesPerRecall = "cycles_per_recall";
constexpr const char* kCyclesPerTrain = "cycles_per_train";
constexpr const char* kNsPerRecall = "ns_per_recall";
constexpr const char* kMemory = "memory_kib";
constexpr const char* kAccesses = "sram_accesses_per_recall";
constexpr const char* kLogicCells = "logic_cells";
constexpr const char* kRamBlocks = "ram_blocks";
constexpr const char* kFmax = "fmax_mhz";
constexpr const char* kClock = "clock_mhz";
constexpr const char* kDspBlocks = "dsp_blocks";
constexpr const char* kLargeRams = "single_port_rams";
constexpr const char* kArea = "area_um2";
constexpr const char* kRecallEnergy = "recall_nj";
constexpr const char* kTrainEnergy = "train_nj";
// The most that a design asks of its target, in any resource or in clock rate. Over 1 is too much.
constexpr const char* kStrain = "share_of_target";
// These two are 1 or absent, and no columns.
constexpr const char* kComposite = "is_composite";
constexpr const char* kUsersClock = "clock_is_set";
// Only chosen points have these.
constexpr const char* kTestError = "test_rmse";
constexpr const char* kTestAccuracy = "test_accuracy";
constexpr const char* kWorstOfAllRows = "latency_max_cycles_all_rows";
constexpr const char* kEndToEndOfAllRows = "end_to_end_max_cycles_all_rows";
constexpr const char* kCycleError = "rtl_cycle_error";
// Each of these takes the place of the figure without the prefix.
inline const std::string kMeasured = "synthesis_";
constexpr const char* kSynthesisCells = "synthesis_logic_cells";
constexpr const char* kSynthesisRamBlocks = "synthesis_ram_blocks";
constexpr const char* kSynthesisFmax = "synthesis_fmax_mhz";

// In the order of the columns of points.csv.
inline constexpr std::array kAll = {kError,
                                    kMedianCycles,
                                    kWorstCycles,
                                    kMedianNs,
                                    kWorstNs,
                                    kEndToEndCycles,
                                    kCyclesPerRecall,
                                    kCyclesPerTrain,
                                    kNsPerRecall,
                                    kMemory,
                                    kAccesses,
                                    kLogicCells,
                                    kRamBlocks,
                                    kFmax,
                                    kClock,
                                    kTestError,
                                    kCycleError,
                                    kSynthesisCells,
                                    kSynthesisRamBlocks,
                                    kSynthesisFmax,
                                    kWorstOfAllRows,
                                    kEndToEndNs,
                                    kDspBlocks,
                                    kLargeRams,
                                    kArea,
                                    kRecallEnergy,
                                    kTrainEnergy,
                                    kStrain,
                                    kEndToEndOfAllRows,
                                    "synthesis_area_um2",
                                    "synthesis_recall_nj",
                                    "synthesis_train_nj",
                                    kErrorRate,
                                    kTestAccuracy};

// Each time, and the count of cycles that it is at the point's clock.
inline const std::map<std::string, std::string> kCyclesOfTime = {{kMedianNs, kMedianCycles},
                                                                 {kWorstNs, kWorstCycles},
                                                                 {kEndToEndNs, kEndToEndCycles},
                                                                 {kNsPerRecall, kCyclesPerRecall}};
}  // namespace figure

enum class Status { kOk, kImpossible, kCrashed };

struct Point {
  Settings network;       // the swept keys that change results
  Settings architecture;  // those that change only timing and area
  Settings chosen{};      // on the validation rows: levels, rate and the like
  Status status = Status::kOk;
  std::string reason{};  // for a status other than ok, or for a strain over 1
  Figures figures{};
  bool pareto = false;

  bool ok() const { return status == Status::kOk; }
  bool has(const std::string& name) const { return figures.count(name) != 0; }
  double operator[](const std::string& name) const { return figures.at(name); }
  // With the base scenario, these leave nothing to choose.
  Settings settings() const { return network + chosen + architecture; }
};

inline bool has_error(const Point& point) {
  return point.has(figure::kError) && point[figure::kError] != figure::kNoError;
}
inline const char* error_name(const Point& point) {
  return point.has(figure::kErrorRate) ? figure::kErrorRate : figure::kError;
}
inline double error_of(const Point& point) { return point[error_name(point)]; }
inline bool is_synthesised(const Point& point) { return point.has(figure::kSynthesisRamBlocks); }

}  // namespace cmacsim::explore
