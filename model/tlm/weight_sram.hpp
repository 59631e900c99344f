// The weight banks, and the WEIGHT_ registers that reach them.
#pragma once

#include <cstdint>
#include <vector>

#include "core/network.hpp"
#include "tlm/trace.hpp"

namespace cmacsim::model {

class WeightSram {
 public:
  static constexpr uint32_t depth(const cmac::Build& build) { return build.sram_cycles(); }

  explicit WeightSram(const cmac::Build& build);

  const core::Geometry& geometry() const { return geometry_; }
  int32_t* words() { return words_.data(); }
  void clear();
  // Fills `conflicts` with the extra cycles that each beat of the network's last sample takes, in
  // the shared layout.
  void count_conflicts(const core::Network& network, uint8_t* conflicts) const;

  uint32_t selected_bank = 0;
  uint32_t selected_output = 0;
  uint32_t selected_address = 0;
  uint32_t mark = 0;  // as written to LOADED

  // Whether the selected weight exists, and can hold what is written.
  bool serves(const Access& access) const;
  // The selected weight; the selection then moves on.
  int32_t& take_selected();

 private:
  core::Geometry geometry_;
  uint32_t banks_;
  uint32_t addresses_;
  uint32_t words_per_address_;
  std::vector<int32_t> words_;
};

}  // namespace cmacsim::model
