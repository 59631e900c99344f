// The files and commands that take a design to a target. An export carries the same ones.
#pragma once

#include "cmacsim/target/target.hpp"
#include "testbench/rtl_backend/rtl_sources.hpp"

namespace cmacsim {

// What the commands read and write, beside the flow's own files.
constexpr const char* kLibraryLink = "device/cells.lib";
constexpr const char* kMapped = "device/mapped.json";
constexpr const char* kWrapped = "device/wrapped.json";
constexpr const char* kRouted = "device/routed.json";
constexpr const char* kMultiplierCount = "device/multipliers.txt";

using ToolCommand = std::vector<std::string>;

// The accelerator's modules side by side under rtl/, and then the top module.
std::vector<testbench::SourceFile> design_files(const core::Design& design,
                                                const std::filesystem::path& rtl_dir);
// The scripts under device/, and the clock's constraint.
std::vector<testbench::SourceFile> flow_files(const std::vector<testbench::SourceFile>& sources,
                                              const core::Design& design, const Target& target,
                                              double clock_mhz);

ToolCommand map_command();
ToolCommand wrap_command();
ToolCommand placer_command(const Device& device, const char* netlist);
ToolCommand route_command(const Device& device, double clock_mhz);
ToolCommand timing_command();

// Yosys commands that read the bare accelerator, as write_sources() left it in the working folder.
std::string yosys_read_script(const core::Design& design, const std::filesystem::path& rtl_dir,
                              const std::string& read_flags = "");

}  // namespace cmacsim
