// The keys of [variants] and [charts], whose middle parts are names of the user's choosing.
#pragma once

#include "cmacsim/scenario_keys.hpp"

namespace cmacsim {

// Returns false if `key` is in neither section. Throws InputError and keys::WrongValue.
bool set_study_key(Scenario& scenario, const std::string& key, const Json& value,
                   const Origin& origin);

}  // namespace cmacsim
