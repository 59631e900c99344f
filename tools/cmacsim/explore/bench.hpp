// The worker's side of a sweep. An answer depends only on the context and its order.
//
// Each order has a "task" and "settings". An answer has "figures", or "impossible" or "crashed"
// with the reason.
//   train       also takes "similar" and "turn" for adapt(), and gives the "chosen" settings
//   time        takes "architectures", and gives a list of answers
//   retime      takes the sweep's "figures", and compares them with the RTL's
//   test        trains and tests on model and RTL together, and gives any "failures"
//   run         the same on the model alone
//   synthesise  also gives what it "measured" of results.json
// With the figures of time and synthesise comes any "misfit" with the target.
#pragma once

#include "cmacsim/dispatch/dispatcher.hpp"
#include "cmacsim/scenario/request.hpp"

namespace cmacsim::explore {

// The keys that the user set, and the RTL that confirms points; empty for the project's own.
Json sweep_context(const Request& request, const std::filesystem::path& rtl_dir);

// Reads the data once, for all orders. Throws InputError.
dispatch::Handler sweep_service(const Json& context);

}  // namespace cmacsim::explore
