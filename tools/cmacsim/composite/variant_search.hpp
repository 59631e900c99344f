#pragma once

#include <vector>

#include "cmacsim/dataset.hpp"
#include "support/progress.hpp"

namespace cmacsim {

// Improves `start` on rows held out of the training rows: it tries the other `trees`, then doubles
// and halves those of levels, rate and epochs that `given` leaves out. Throws SettingError.
Scenario search_variant(const Scenario& given, const Scenario& start,
                        const std::vector<std::vector<uint32_t>>& trees, const Dataset& data,
                        const Progress& progress);

}  // namespace cmacsim
