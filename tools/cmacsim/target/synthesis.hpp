// Area and clock rate of a design, from Yosys and nextpnr. Results are cached.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "core/hardware.hpp"
#include "support/json.hpp"

namespace cmacsim {

constexpr uint32_t kHx8kLogicCells = 7680;
constexpr uint32_t kHx8kRamBlocks = 32;

enum class SynthesisFlow {
  kPlace,        // place and route on an iCE40 HX8K; a design too large for it gets kEcp5's counts
  kIce40,        // map and pack for the iCE40 family, whatever the size
  kIce40Placed,  // the same, and placed too if it fits an HX8K
  kEcp5,         // map for the ECP5 family
  kUp5k,  // map for the iCE40 UP5K, with its DSP blocks and single-port RAMs; place if it fits
};

struct SynthesisOptions {
  SynthesisFlow flow = SynthesisFlow::kPlace;
  std::filesystem::path rtl_dir{};                    // empty: the project's own RTL
  std::function<void(const std::string&)> on_step{};  // before each slow step
};

struct Synthesis {
  std::string device;
  uint32_t logic_cells = 0;  // iCE40: packed cells. ECP5: LUT4s, with those in carry and RAM slices
  uint32_t luts = 0;
  uint32_t flip_flops = 0;
  uint32_t ram_blocks = 0;
  uint32_t dsp_blocks = 0;
  uint32_t single_port_rams = 0;   // the UP5K's, of 256 kbit
  uint32_t multipliers = 0;        // in the RTL, before mapping
  uint32_t wrapper_cells = 0;      // added to place it, and not in logic_cells
  std::optional<double> fmax_mhz;  // after routing; empty if not placed
};

// Throws ToolError.
Synthesis synthesise(const core::Design& design, const SynthesisOptions& options = {});

// Yosys commands that read the RTL, as write_sources() left it in the working folder.
std::string yosys_read_script(const core::Design& design, const std::filesystem::path& rtl_dir,
                              const std::string& read_flags = "");

// That member of results.json.
Json synthesis_json(const Synthesis& synthesis);

}  // namespace cmacsim
