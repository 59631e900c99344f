#pragma once

#include <functional>

namespace cmacsim::platform {

// Throws PlantFault, naming the plant's `function`, if the call crashes, throws or exits.
void guarded(const char* function, const std::function<void()>& call);

}  // namespace cmacsim::platform
