// The plants that come with cmacsim. Each is what a user's cmacsim_get_plant() would be.
#pragma once

#include <utility>

#include "firmware/cmacsim_plant.h"

namespace cmacsim::platform {

const cmacsim_plant* two_link_arm();
const cmacsim_plant* crank();
const cmacsim_plant* mountain_car();
const cmacsim_plant* cart_pole();

// By their names in control.plant.
inline constexpr std::pair<const char*, const cmacsim_plant* (*)()> kBuiltInPlants[] = {
    {"two-link-arm", two_link_arm},
    {"crank", crank},
    {"mountain-car", mountain_car},
    {"cart-pole", cart_pole}};

}  // namespace cmacsim::platform
