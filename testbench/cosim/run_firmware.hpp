// Runs any RV32 firmware on the model, the RTL or both.
#pragma once

#include "testbench/cosim/firmware_setup.hpp"
#include "testbench/harness/simulation_options.hpp"

namespace cmacsim::testbench {

struct FirmwareResult {
  SimulationResult simulation;  // its failure names a crash, misuse or hang, and the place
  std::optional<uint32_t> exit_status;
  uint64_t instructions = 0;
  uint32_t stack_bytes = 0;  // 0 if the ELF file does not say where its stack is
  uint32_t stack_peak_bytes = 0;
  Profile profile;
  bool has_learned = false;
  std::vector<int32_t> weights;  // see Firmware::saved_networks
  std::string divergence;        // where the firmware was when the back ends first differed
};

// Forks, as simulate() does. Throws rv32::ElfError for a bad file, and ToolError.
FirmwareResult run_firmware(const core::Design& design, const SimulationOptions& simulation,
                            const Rv32Options& options, const Firmware& firmware);

// One of the programs in firmware/rv32/applications.
std::filesystem::path built_firmware(const std::string& name);

}  // namespace cmacsim::testbench
