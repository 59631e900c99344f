// Coverage as results.json gives it.
#pragma once

#include "support/json.hpp"
#include "testbench/random/functional_coverage.hpp"
#include "testbench/verification/code_coverage.hpp"

namespace cmacsim::verify {

// reached, total and holes, and the same for each group with every bin's hits.
Json functional_json(const testbench::BinHits& hits);

// For lines or toggles: reached, total, excluded and holes, and the same for each file.
// `exclusions` is a list as in testbench/verification/exclusions.json.
Json code_json(const testbench::CodeCoverage& coverage, bool toggles, const Json& exclusions);

Json read_exclusions();

}  // namespace cmacsim::verify
