// The files of an exported folder. Their fixed parts are in tools/export.
#pragma once

#include <vector>

#include "cmacsim/export/naming.hpp"
#include "cmacsim/measure/results.hpp"
#include "testbench/rtl_backend/rtl_sources.hpp"

namespace cmacsim::exporting {

// Throws InputError if an export of the request would replace a file of the user's.
void reserve_export(const OutputFolder& folder, const Request& request,
                    const std::filesystem::path& rtl_dir, const Naming& named);

// Throws Mismatch if the user's own RTL differs from the model on the testbench's vectors.
std::vector<testbench::SourceFile> export_files(const Plan& plan, const Results& trained,
                                                const RunOptions& run, const Naming& named);

}  // namespace cmacsim::exporting
