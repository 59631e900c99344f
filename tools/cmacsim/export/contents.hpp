// The files of an exported folder. Their fixed parts are in tools/export.
#pragma once

#include <vector>

#include "cmacsim/evaluate.hpp"
#include "cmacsim/export/text.hpp"
#include "support/json.hpp"
#include "testbench/rtl_backend/rtl_sources.hpp"

namespace cmacsim::exporting {

// One trained network, and the accelerator that runs it.
struct Trained {
  const Scenario& scenario;
  const Dataset& data;
  const ScaledNetwork& network;
  const core::Design& design;
  const Json& results;
};

// Throws Mismatch if the user's own RTL differs from the model on the testbench's vectors.
std::vector<testbench::SourceFile> export_files(const Trained& trained, const RunOptions& run);

Values firmware_values(const Trained& trained);
Values datasheet_values(const Trained& trained);

}  // namespace cmacsim::exporting
