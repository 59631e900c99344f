// The files that only a run on the RV32 processor writes.
#pragma once

#include "cmacsim/evaluate.hpp"
#include "support/output_folder.hpp"

namespace cmacsim {

// Options that write divergence.fst and, with `log`, recalls.csv.
testbench::Rv32Options stage_profile_files(OutputFolder& folder, bool log);

// Stages perfetto.json, if any recall was profiled.
void write_perfetto_trace(OutputFolder& folder, const Results& results, double clock_mhz);

}  // namespace cmacsim
