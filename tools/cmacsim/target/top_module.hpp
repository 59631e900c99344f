// The modules round the accelerator, all from one list of ports.
#pragma once

#include <string>

#include "core/hardware.hpp"

namespace cmacsim {

constexpr const char* kTop = "cmac_top";
constexpr const char* kClockPort = "aclk";

// It fixes the parameters, and has only the build's ports, by the names that AXI tools infer.
std::string top_module(const core::Design& design);
// The same ports in Verilog-2001, for tools that take no SystemVerilog at the top.
std::string verilog_wrapper(const cmac::Build& build);

// For placing only, as a small FPGA has too few pins. It takes a cell for each bit of a port.
std::string pin_wrapper(const cmac::Build& build);
uint32_t pin_wrapper_cells(const cmac::Build& build);

}  // namespace cmacsim
