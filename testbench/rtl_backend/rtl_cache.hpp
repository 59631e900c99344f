// Verilates the RTL for a design on demand. Libraries are cached by parameters, sources and tool.
#pragma once

#include <filesystem>
#include <functional>

#include "core/hardware.hpp"
#include "testbench/rtl_backend/verilated/pins.hpp"

namespace cmacsim::testbench {

struct RtlOptions {
  std::filesystem::path rtl_dir;   // empty: the project's own RTL
  std::filesystem::path waveform;  // an FST file for the RTL side to write; empty: none
  std::filesystem::path coverage;  // a file for Verilator's line and toggle counts; empty: none
  bool assertions = false;
  bool under_sc_clock = false;  // the benchmark's baseline: Verilator's --sc module and an sc_clock
  std::function<void()> on_rtl_build;  // called if the RTL is not in the cache
};

// Throws ToolError.
std::filesystem::path rtl_library(const core::Design& design, const RtlOptions& options);

// The library stays loaded.
MakePins load_rtl_library(const std::filesystem::path& library);

}  // namespace cmacsim::testbench
