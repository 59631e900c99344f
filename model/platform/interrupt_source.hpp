// How a device with no clock drives an interrupt line.
#pragma once

#include <functional>

#include "tlm/trace.hpp"

namespace cmacsim::platform {

struct LineState {
  bool level;
  // Unless the device is accessed first, the level holds until this later cycle, or model::kNever.
  model::Cycle holds_until;
};

// Gives the line's state in a cycle. The cycles asked about never decrease.
using InterruptSource = std::function<LineState(model::Cycle)>;

}  // namespace cmacsim::platform
