#pragma once

#include <string>
#include <vector>

namespace cmacsim {

// "Did you mean ...?" with the known dotted name nearest to `name`, or `otherwise` if none is near.
std::string suggestion(const std::string& name, const std::vector<std::string>& known,
                       const std::string& otherwise);

}  // namespace cmacsim
