// A network's scaling for firmware with no floating point.
#pragma once

#include "cmacsim/network/network.hpp"
#include "firmware/cmac.h"

namespace cmacsim {

// Values have 16 fraction bits if they come from a plant, or if that suits their range.
cmac_scaling fixed_scaling(const Network& network, bool has_plant);

}  // namespace cmacsim
