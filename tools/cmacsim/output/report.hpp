// report.html, which tools/report draws.
#pragma once

#include "support/json.hpp"
#include "support/output_folder.hpp"

namespace cmacsim {

// Stages it. `input` has "title", "results" and the series to draw. Throws InputError.
void write_report(OutputFolder& folder, const Json& input);

}  // namespace cmacsim
