// Declares Json. A source file that looks inside one includes <nlohmann/json.hpp>.
#pragma once

#include <nlohmann/json_fwd.hpp>

namespace cmacsim {

using Json = nlohmann::ordered_json;

}  // namespace cmacsim
