#pragma once

#include "cmacsim/measure/results.hpp"
#include "testbench/cosim/firmware_setup.hpp"

namespace cmacsim {

// The user's own firmware, with the plan's network and rows in RAM, and its plant on the bus.
// `user` must outlive it. It also throws rv32::ElfError.
Experiment firmware_experiment(const testbench::Firmware& user,
                               const std::function<void(char)>& on_uart);

}  // namespace cmacsim
