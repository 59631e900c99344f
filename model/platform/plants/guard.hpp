#pragma once

#include <functional>
#include <stdexcept>
#include <string>

namespace cmacsim::platform {

inline const std::string kPlantFault = "the plant is at fault: ";

class PlantFault : public std::runtime_error {
 public:
  explicit PlantFault(const std::string& what_it_did) : runtime_error(kPlantFault + what_it_did) {}
};

// Throws PlantFault, naming the plant's `function`, if the call crashes, throws or exits.
void guarded(const char* function, const std::function<void()>& call);

}  // namespace cmacsim::platform
