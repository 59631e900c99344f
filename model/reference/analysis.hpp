// What a network's addressing does to a set of points, whatever the weights. A cell is one
// overlay's virtual address; a word is the place in memory that the hash gives it.
#pragma once

#include <cstdint>
#include <vector>

#include "reference/features.hpp"

namespace cmacsim::reference {

// Cells that some input reaches, so the weights needed without a hash. These can pass 2^64.
double count_cells(const core::Descriptor& descriptor);
double count_full_cover_cells(const core::Descriptor& descriptor);

// A measured share, and what it would be on average with an ideal random hash.
struct Rate {
  double measured = 0;
  double birthday = 0;
};

struct Usage {
  uint64_t cells = 0;  // that the training points touch
  uint64_t words = 0;
  Rate between_points;         // of those cells, the ones whose word also serves another
  Rate within_point;           // of the training points, those with two overlays on one word
  double over_two_within = 0;  // and those with more than two such collisions
  // Of the test points' cells, those that no training point touched, and those whose word none did.
  double untrained_cells = 0;
  double untrained_words = 0;
  // Of the test points, those with any untrained cell, and those with no other kind.
  double points_partly_untrained = 0;
  double points_wholly_untrained = 0;
};

// Codes are by [point][input], and neither list is empty. Throws SettingError if the training
// points touch more cells than can be counted in about 1 GB.
Usage measure_usage(Features& features, const std::vector<uint16_t>& train_codes,
                    const std::vector<uint16_t>& test_codes);

}  // namespace cmacsim::reference
