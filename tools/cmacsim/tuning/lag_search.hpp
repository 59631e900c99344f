#pragma once

#include "cmacsim/data/dataset.hpp"
#include "cmacsim/scenario/request.hpp"

namespace cmacsim {

// The request's [series] with its lags and step chosen, by free runs over blocks of `train`.
// `trained` are the columns of the weights that it resumes, or null. Throws SettingError.
SeriesSection choose_lags(const Request& request, const Columns* trained, const Record& train,
                          size_t test_steps, std::vector<std::string>& notes);

}  // namespace cmacsim
