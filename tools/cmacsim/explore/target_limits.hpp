// What a sweep's limits need of its target and its processor.
#pragma once

#include "cmacsim/explore/point.hpp"
#include "cmacsim/measure/results.hpp"

namespace cmacsim::explore {

// A time needs a clock, and one from end to end a processor, so the request gets them if it says
// nothing. Throws InputError for a limit that its target has no figure for.
Request with_what_limits_need(Request request, std::vector<std::string>& notes);

// Limits that the recommendation meets by estimate alone.
void leave_estimates_unchecked(Results& results, const Point& point, const Request& request);

}  // namespace cmacsim::explore
