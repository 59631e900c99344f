// Cuts a failing stimulus down to a short one that still fails.
#pragma once

#include "testbench/random/stimulus.hpp"

namespace cmacsim::testbench {

// Tries a simpler bus, then fewer actions, then shorter loops. It calls `fails` a few hundred times
// at most.
Stimulus shrink(Stimulus failing, const std::function<bool(const Stimulus&)>& fails);

}  // namespace cmacsim::testbench
