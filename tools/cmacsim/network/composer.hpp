// From a plan's scenario to a network's parts, and the way that they combine. These throw
// SettingError.
#pragma once

#include "cmacsim/network/network.hpp"
#include "cmacsim/scenario/scenario.hpp"

namespace cmacsim {

using Thresholds = std::vector<std::vector<uint16_t>>;  // encoded, a list for each input

// The untrained network with these thresholds, and output scales that suit a plain one.
Network compose(const Scenario& scenario, const Thresholds& thresholds,
                const std::vector<core::OutputScale>& scales);
// The same, scaled to rows with these statistics.
Network compose(const Scenario& scenario, const RowStatistics& statistics);

// Spreads the stages of a composite network over training on so many rows.
Network scheduled(Network network, const TrainingSection& training, size_t rows);

}  // namespace cmacsim
