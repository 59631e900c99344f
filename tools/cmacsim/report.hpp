// report.html, which tools/report draws.
#pragma once

#include "cmacsim/evaluate.hpp"
#include "support/json.hpp"
#include "support/output_folder.hpp"

namespace cmacsim {

// The series behind a run's figures. Add "results" and "title" to make the report's input.
Json report_series(const Dataset& data, const Results& results);

// Stages report.html. Throws InputError.
void write_report(OutputFolder& folder, const Json& input);

// With U+FFFD for bytes that are not UTF-8, as a path may hold.
std::string json_text(const Json& json, int indent = -1);

}  // namespace cmacsim
