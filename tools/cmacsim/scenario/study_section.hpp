// [variants] and [charts]: other runs to set beside a scenario's own, and what to draw of them.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "cmacsim/scenario/keys.hpp"
#include "support/backend.hpp"

namespace cmacsim {

constexpr const char* kMainRun = "main";

struct Variant {
  std::string name;
  std::string place;
  std::string label;
  Backend backend = Backend::kBoth;  // the run's is used if that is further down the list
  Overrides overrides;
};

enum class ChartKind { kFigures, kFunction, kOnline, kErrorMap, kLearning, kCells, kWeights };
inline const std::vector<std::string> kChartKinds = {"figures",  "function", "online", "error_map",
                                                     "learning", "cells",    "weights"};

struct ChartRequest {
  std::string name;
  std::string place;
  ChartKind kind = ChartKind::kFigures;
  std::string title;
  std::string caption;
  std::vector<std::string> runs;
  std::vector<std::pair<std::string, std::vector<std::string>>> lines;  // each a label and runs
  std::string x;
  std::vector<std::string> y;
  std::string x_label;
  std::string y_label;
};

struct StudySection {
  // False if the key is in neither section. Throws InputError and keys::WrongValue.
  bool set(const Override& setting);

  std::vector<Variant> variants;
  std::vector<ChartRequest> charts;
};

}  // namespace cmacsim
