// Chooses what a network leaves out in a few trials, by starting from a similar network.
#pragma once

#include "cmacsim/validation.hpp"

namespace cmacsim::explore {

struct ScoredNetwork {
  Scenario resolved;
  Score score;
};

// Scores a resolved scenario. Only a plain network's epochs can be chosen. Throws SettingError.
ScoredNetwork scored(Scenario scenario, bool choose_epochs, const Validation& validation);

// `given` has no levels, and `similar` has its overlays, levels, rate, epochs and so on. `turn`
// says which settings to try first, so that a line of descendants comes to them all.
// Throws SettingError and InputError.
ScoredNetwork adapt(const Scenario& given, const Scenario& similar, size_t turn,
                    const Dataset& data, const Validation& validation);

}  // namespace cmacsim::explore
