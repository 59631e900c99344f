#pragma once

#include "cmacsim/dataset.hpp"
#include "support/progress.hpp"

namespace cmacsim {

// What tune() does for a plain network, for a composite one. It also refuses data and settings that
// the variant cannot use. Throws SettingError.
Scenario resolve_variant(Scenario scenario, const Dataset& data, const Progress& progress);

// For a command that takes only plain networks. Throws InputError.
void require_plain(const Scenario& scenario, const char* command);

}  // namespace cmacsim
