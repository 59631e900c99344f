// [explore] and [limits], which only `cmacsim explore` uses.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "cmacsim/scenario/keys.hpp"

namespace cmacsim {

// Past this, the points and their report would not fit an ordinary machine.
constexpr size_t kMostPoints = 100'000;

// Each key of [limits], and the column of points.csv that it bounds from above.
inline const std::map<std::string, std::string> kLimitedFigures = {
    {"rmse", "validation_rmse"},
    {"error_rate", "validation_error_rate"},
    {"latency_ns", "latency_max_ns"},
    {"latency_cycles", "latency_max_cycles"},
    {"end_to_end_ns", "end_to_end_max_ns"},
    {"energy_nj", "recall_nj"},
    {"area_um2", "area_um2"},
    {"ns_per_recall", "ns_per_recall"},
    {"memory_kib", "memory_kib"},
    {"logic_cells", "logic_cells"},
    {"ram_blocks", "ram_blocks"},
    {"sram_accesses", "sram_accesses_per_recall"}};

struct SweepSection {
  // False if the key is in neither section. Throws InputError and keys::WrongValue.
  bool set(const Override& setting);

  std::map<std::string, std::vector<std::string>> values;  // by swept key, each as JSON text
  uint32_t budget = 0;                                     // 0: as many points as is usual
  uint32_t seed = 1;
  std::map<std::string, double> limits;  // by column of points.csv
};

}  // namespace cmacsim
