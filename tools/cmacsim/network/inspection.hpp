// What a network's addressing does with the data: the content of `cmacsim inspect`.
#pragma once

#include <string>

#include "cmacsim/data/dataset.hpp"
#include "cmacsim/network/network.hpp"
#include "support/json.hpp"

namespace cmacsim {

// The "inspect" member of results.json. That of a composite network describes its first part, and
// has each part under "parts". Throws SettingError.
Json inspect(const Scenario& scenario, const Dataset& data, const Network& network);

// How many weights no training row reaches, of those in the design's memory, from 0 to 1.
double untrained_share(const Scenario& scenario, const Dataset& data, const Network& network);

std::string inspection_text(const Json& inspection);

}  // namespace cmacsim
