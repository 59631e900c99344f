// The learners that only the reference has: what each needs.
// These throw SettingError.
#pragma once

#include <memory>

#include "cmacsim/network/network.hpp"
#include "cmacsim/scenario/request.hpp"
#include "reference/method.hpp"

namespace cmacsim {

// Refuses settings that the back end cannot run, or that do not go together.
void check_method(const Request& scenario, Backend backend);
// Refuses rows that the method cannot hold.
void check_method_size(const Scenario& scenario, const Rows& train);

reference::Features features_of(const Part& part, bool ideal_hash);
std::unique_ptr<reference::Method> reference_method(const Network& network,
                                                    const Scenario& scenario);

// Batch updating converges at rates under this.
double batch_rate_limit(const Network& network, const Scenario& scenario, const Rows& train);

}  // namespace cmacsim
