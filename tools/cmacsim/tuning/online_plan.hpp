// The settings of a network that learns as its firmware runs, with a plant or with none. Nothing
// can be tuned on rows. These throw SettingError.
#pragma once

#include "cmacsim/data/dataset.hpp"
#include "cmacsim/scenario/request.hpp"

namespace cmacsim {

void check_online_keys(const Request& request);
Scenario resolve_online(const Request& request, Scenario scenario, const Dataset& data);

}  // namespace cmacsim
