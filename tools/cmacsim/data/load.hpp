// Reads or generates a request's rows, and holds out the test.
#pragma once

#include "cmacsim/data/dataset.hpp"
#include "cmacsim/scenario/request.hpp"

namespace cmacsim {

// Gives a series its lags and step. Of the test it knows only the length.
using ChooseLags = std::function<SeriesSection(const Record& train, size_t test_steps,
                                               std::vector<std::string>& notes)>;

// `trained` are the columns of the weights that it resumes, or null. Throws InputError and
// SettingError.
Dataset load_dataset(const Request& request, const Columns* trained, const ChooseLags& choose_lags);

}  // namespace cmacsim
