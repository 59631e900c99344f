#pragma once

#include "cmacsim/series.hpp"

namespace cmacsim {

// The scenario's [series] with its lags and step filled in, by blocked free-run cross-validation on
// `train`. Of the test only its length is known. Throws SettingError.
SeriesSection choose_lags(const Scenario& scenario, const Record& train, size_t test_steps,
                          std::vector<std::string>& notes);

}  // namespace cmacsim
