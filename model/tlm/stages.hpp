// The depth of each block of the pipeline, in cycles, under the names that the RTL gives them.
#pragma once

#include <cstdint>

#include "cmac_registers.hpp"

namespace cmacsim::model {

struct Stages {
  static constexpr uint32_t kQueue = 2;  // from a push to the head of an empty queue

  uint32_t quantiser;
  uint32_t address_generator = 2;
  uint32_t hash_unit = 6;
  uint32_t weight_sram;
  uint32_t summing_unit;
  uint32_t update_unit = 5;

  constexpr explicit Stages(const cmac::Build& build)
      : quantiser(2 + build.threshold_bits),
        weight_sram(build.sram_latency),
        summing_unit(cmac::clog2(build.lanes) + 2 + (build.basis ? 11 : 0)) {}

  constexpr uint32_t start_to_read() const { return quantiser + address_generator + hash_unit; }
  constexpr uint32_t read_to_sum() const { return weight_sram + summing_unit; }
  constexpr uint32_t read_to_write() const { return read_to_sum() + update_unit; }
};

}  // namespace cmacsim::model
