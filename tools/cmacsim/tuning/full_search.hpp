// Chooses the overlays, levels and their spacing, rate and epochs that a request leaves out, as for
// a plain network.
#pragma once

#include "cmacsim/data/dataset.hpp"
#include "cmacsim/scenario/request.hpp"
#include "support/progress.hpp"

namespace cmacsim {

constexpr uint32_t kMostChosenLevels = 4096;  // what the search for unequal levels can hold
constexpr uint32_t kBitsWithRangeToSpare = 14;

// The request's scenario with an entry for each input in its lists, except that levels may be
// empty, and with its ranges filled in. `columns` name the inputs in messages, unless null. Throws
// SettingError.
Scenario fitted_to_inputs(Scenario scenario, const RowStatistics& statistics,
                          const Columns* columns);

// Its levels are then those that the network has.
Scenario with_category_levels(Scenario scenario);

// These take such a scenario as their `start`.

// With the values that the search starts from.
Scenario untuned(const Request& given, const Scenario& start);

// Says what it chose in `notes`. Throws SettingError if no choice works.
Scenario tune(const Request& given, Scenario start, const Dataset& data,
              std::vector<std::string>& notes, const Progress& progress);

}  // namespace cmacsim
