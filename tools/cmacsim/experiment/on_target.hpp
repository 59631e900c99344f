// Holds an experiment's design against its target: area, the clock that it runs at, and energy.
#pragma once

#include "cmacsim/measure/results.hpp"

namespace cmacsim {

struct TargetWork {
  // For a scenario that names no target: "auto", "ice40" or "ecp5" synthesises it even so.
  std::string family{};
  // Unless null, "synthesis" and "energy" as they were measured elsewhere, if at all.
  Json measured{};
};

// Adds "estimate" and "clock", and whichever of "synthesis" and "energy" can be measured.
Experiment on_target(const Experiment& experiment, const TargetWork& work = {});

// The names of those figures. `has_cells` is for a target of standard cells.
void declare_target(FigureNames& names, bool synthesises, bool has_cells);

// The clock that a design is run at, once its fastest is known.
inline double whole_mhz(double fmax_mhz) { return fmax_mhz < 1 ? fmax_mhz : std::floor(fmax_mhz); }

}  // namespace cmacsim
