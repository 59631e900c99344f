// What sets each composition apart, so that no code outside this folder need ask which one it has.
#pragma once

#include <array>

#include "cmacsim/data/dataset.hpp"
#include "cmacsim/scenario/request.hpp"

namespace cmacsim {

struct CompositionTraits {
  const char* algorithm;  // its class in the firmware
  const char* header;     // of that class
  bool hashes = true;     // and so also takes smoothing and a size of memory
  bool is_tuned_as_plain = true;
  bool is_rescaled = false;  // from there or from its usual values, by validation
  bool needs_equal_levels = false;
  bool needs_multiplier = false;   // for the basis that it usually has
  uint32_t explored_overlays = 0;  // where the default sweep tries it, if it does
};

const CompositionTraits& traits_of(cmac::Composition composition);

// Where the search for what a request leaves out begins.
struct Start {
  Scenario scenario;
  uint32_t stages = 1;                               // each takes a plain network's epochs
  std::vector<std::vector<uint32_t>> other_trees{};  // worth trying
};

// `scenario` is the request's, with its inputs fitted to the data. Throws SettingError for what the
// composition cannot do.
Start start_for(const Request& request, Scenario scenario, const Dataset& data);

}  // namespace cmacsim
