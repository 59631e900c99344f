// Chooses settings in a few trials, by halving and doubling those of a network that is near the
// mark. Only what `given` leaves out is changed. These throw SettingError.
#pragma once

#include "cmacsim/network/compositions.hpp"
#include "cmacsim/tuning/validation.hpp"
#include "support/progress.hpp"

namespace cmacsim {

// For a composite network: its tree, then its levels, rate and epochs, each as a whole.
Scenario rescale(const Request& given, const Start& start, const Dataset& data,
                 std::vector<std::string>& notes, const Progress& progress);

struct ScoredScenario {
  Scenario scenario;
  Score score;
};

// With the epochs chosen too, if they are left out and the network is a plain one.
ScoredScenario scored(const Request& given, Scenario scenario, const Validation& validation,
                      double to_beat = INFINITY);

// `guess` has the levels of a similar network, whose cells were `similar_width` wide. `turn` says
// which settings to try first, so that a line of descendants comes to them all. A network that is
// well behind `rmse_to_beat` gets fewer trials.
ScoredScenario adapt(const Request& given, const Scenario& guess, uint32_t similar_width,
                     size_t turn, double rmse_to_beat, const Validation& validation);

}  // namespace cmacsim
