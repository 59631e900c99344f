// The firmware's composite networks without the accelerator: on the core, and in double precision.
#pragma once

#include <memory>

#include "cmacsim/learner.hpp"

namespace cmacsim {

// Gives the accelerator's bits, for a network of any variant.
std::unique_ptr<FixedPointLearner> fixed_point_learner(const ScaledNetwork& network);

// `network` is a composite one.
std::unique_ptr<Learner> composite_reference(const ScaledNetwork& network);

}  // namespace cmacsim
