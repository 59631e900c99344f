// The chip that a scenario is held against, and what a design takes of it.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cmacsim/cells/library.hpp"
#include "cmacsim/scenario/scenario.hpp"
#include "support/json.hpp"

namespace cmacsim {

struct Target {
  const Device* device = &kHx8k;
  // Otherwise the device only lends its family's units, and a design need not fit it.
  bool is_named = false;
  TargetSection settings{};
  std::shared_ptr<const cells::Library> library{};  // of standard cells

  std::string name() const;
};

// Throws InputError and ToolError for a library that cannot be read.
Target target_of(const TargetSection& section);
Target target_on(const Device& device);

// Measured or estimated.
struct Footprint {
  Resources used;
  uint32_t wrapper_cells = 0;  // added to place it, and not in `used`
  double logic_um2 = 0;        // these two on standard cells
  double macros_um2 = 0;
  std::map<std::string, double> area_by_block;  // logic cells, or square microns without macros
  std::optional<double> fmax_mhz;
  std::string critical_path;
};

struct Demand {
  const char* name;   // in results.json
  const char* label;  // plural
  uint32_t needed;
  uint32_t available;

  double share() const { return needed == 0 ? 0 : 1.0 * needed / available; }
};

// On each of the part's resources, the fullest first. Standard cells have none.
std::vector<Demand> demands(const Footprint& footprint, const Device& device);
// "needs 60 RAM blocks, 30 more than the ice40-up5k has", for each; empty if the design fits.
std::string shortage(const Footprint& footprint, const Device& device);

// How much the part has of each resource. Empty unless an FPGA is named.
Json capacity_json(const Target& target);
// What "synthesis" and "estimate" have in common in results.json.
Json footprint_json(const Footprint& footprint, const Target& target);

}  // namespace cmacsim
