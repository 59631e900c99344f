// Rough sizes, delays and energies of the RTL's parts, worked out from its structure. A fit scales
// each by the factor of its name.
#pragma once

#include "cmacsim/target/target.hpp"

namespace cmacsim {

struct Term {
  const char* name;
  const char* block;
  double nominal;  // 0 for a part that the build does not have
};
using Terms = std::vector<Term>;

// In iCE40 logic cells.
Terms area_terms(const core::Design& design, const Target& target);
// In nanoseconds on an iCE40 HX8K.
Terms path_terms(const core::Design& design, const Target& target);

// It needs no fit.
uint32_t dsp_blocks(const core::Design& design, const Device& device);

// What the model counts in one recall, or in one learning step.
struct Events {
  double cycles = 0;
  double commands = 1;
  double learning_commands = 0;
};
// In nanojoules. `footprint` is the estimate's.
Terms energy_terms(const core::Design& design, const Target& target, const Footprint& footprint,
                   const Events& events);

}  // namespace cmacsim
