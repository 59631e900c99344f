// Verilates the RTL for a design on demand. Libraries are cached by parameters, sources and tool.
#pragma once

#include <filesystem>

#include "core/hardware.hpp"
#include "testbench/rtl_backend/simulation_options.hpp"
#include "testbench/rtl_backend/verilated/pins.hpp"

namespace cmacsim::testbench {

// Throws ToolError.
std::filesystem::path rtl_library(const core::Design& design, const SimulationOptions& options);

// The library stays loaded.
MakePins load_rtl_library(const std::filesystem::path& library);

}  // namespace cmacsim::testbench
