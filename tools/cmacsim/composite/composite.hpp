// From a scenario to the resident networks of a composite one, and the plan that joins them.
#pragma once

#include <string>
#include <vector>

#include "cmacsim/scaled_network.hpp"
#include "firmware/composite/plan.hpp"

namespace cmacsim {

// In the order of cmac::Variant.
inline const std::vector<std::string> kVariantNames = {"plain", "multi-resolution", "sop",
                                                       "hcmac", "ms-cmac",          "dither"};

struct CompositeParts {
  cmac::CompositePlan plan{};
  std::vector<core::Descriptor> networks;

  uint64_t weight_count() const;  // of all networks and outputs
};

// The network before training, for a resolved scenario. Its own settings and descriptor only encode
// the inputs, and `composite` has the networks that run. Throws SettingError.
ScaledNetwork composite_network(const Scenario& scenario, const RowStatistics& statistics);

// What the accelerator must hold for a network of any variant.
std::vector<core::Descriptor> resident_networks(const ScaledNetwork& network);

}  // namespace cmacsim
