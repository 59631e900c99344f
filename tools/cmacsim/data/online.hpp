// A learner that has no table: it states its inputs and outputs, or takes them from its plant.
#pragma once

#include "cmacsim/data/dataset.hpp"
#include "cmacsim/scenario/request.hpp"

namespace cmacsim {

// Made-up rows within its ranges, which serve only to count cycles. The targets' statistics are the
// outputs' ranges, and their means the values that they start from. Throws SettingError.
Dataset stand_in_rows(const Request& request, const Columns* trained);

}  // namespace cmacsim
