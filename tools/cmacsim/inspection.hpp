// What a network's addressing does with the data: the content of `cmacsim inspect`.
#pragma once

#include <string>
#include <vector>

#include "cmacsim/scaled_network.hpp"
#include "reference/analysis.hpp"
#include "support/json.hpp"

namespace cmacsim {

struct OverlayAddress {
  std::vector<uint32_t> cells;  // by input
  std::string virtual_address;  // in decimal, since it can pass 200 bits
  uint32_t word = 0;            // in the order of the weights file
};

struct InspectedPoint {
  std::vector<double> values;
  std::vector<uint32_t> levels;
  std::vector<OverlayAddress> overlays;
};

struct Inspection {
  size_t inputs = 0;
  double cells = 0;
  double full_cover_cells = 0;
  double weights_without_hash = 0;  // the least network.weights for hash = "none"
  uint64_t words = 0;
  double kib = 0;
  reference::Usage usage;
  std::vector<InspectedPoint> points;
};

// Throws SettingError.
Inspection inspect(const Scenario& resolved, const Dataset& data, const ScaledNetwork& network);

Json inspection_json(const Inspection& inspection);
// How many of the weights that a back end read back are not zero, and the first of them.
Json nonzero_json(const std::vector<int32_t>& weights);
std::string inspection_text(const Inspection& inspection);

}  // namespace cmacsim
