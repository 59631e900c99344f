// The weight banks, and the WEIGHT_ registers that reach them.
#pragma once

#include <cstdint>
#include <vector>

#include "core/network.hpp"

namespace cmacsim::model {

// Fills `conflicts` with the extra cycles that each beat takes in the shared layout.
void count_bank_conflicts(const cmac::Build& build, const int32_t* words, uint32_t overlays,
                          uint8_t* conflicts);

class WeightSram {
 public:
  explicit WeightSram(const cmac::Build& build);

  const core::Geometry& geometry() const { return geometry_; }
  int32_t* words() { return words_.data(); }
  void clear();

  uint32_t selected_bank = 0;
  uint32_t selected_output = 0;
  uint32_t selected_address = 0;

  bool selection_exists() const { return selected_address < addresses_; }
  bool fits(uint32_t weight) const;
  // The selected weight; the selection then moves on.
  int32_t& take_selected();

 private:
  core::Geometry geometry_;
  uint32_t addresses_;
  uint32_t words_per_address_;
  std::vector<int32_t> words_;
};

}  // namespace cmacsim::model
