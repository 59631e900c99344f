// The learners that only the reference has: what each needs, and what it leaves to be chosen.
// These throw SettingError.
#pragma once

#include <memory>

#include "cmacsim/evaluate.hpp"

namespace cmacsim {

constexpr bool is_solved_directly(Method method) {
  return method == Method::kLeastSquares || method == Method::kKernel;
}

// Refuses settings that the back end cannot run, or that do not go together.
void check_method(const Scenario& scenario, Backend backend);
// Refuses rows that the method cannot hold.
void check_method_size(const Scenario& scenario, const Rows& train);

// What the search for overlays and levels works on: it trains by LMS, whatever the method.
Scenario as_lms(Scenario scenario);
// Chooses the batch rate or the ridge, if `given` leaves it out. `tuned` is otherwise resolved.
Scenario resolve_method(const Scenario& given, Scenario tuned, const Dataset& data);

reference::Features features_of(const ScaledNetwork& network, bool ideal_hash);
std::unique_ptr<reference::Method> reference_method(const ScaledNetwork& network,
                                                    const Scenario& resolved);

// Batch updating converges at rates under this.
double batch_rate_limit(const ScaledNetwork& network, const Scenario& resolved, const Rows& train);

}  // namespace cmacsim
