#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace cmacsim {

using Json = nlohmann::ordered_json;

// With U+FFFD for bytes that are not UTF-8, as a path may hold.
inline std::string json_text(const Json& json, int indent = -1) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

}  // namespace cmacsim
