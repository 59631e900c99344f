// A trained accelerator for a SystemC platform of your own, as the model or as the RTL.
// docs/platform.md describes it. Faults in files and settings throw std::runtime_error.
#pragma once

#include <memory>

#include "cmacsim/kit/trained.hpp"
#include "tlm/accelerator.hpp"

namespace cmacsim::kit {

// At time 0, each has its networks configured and its weights loaded.
std::unique_ptr<model::Accelerator> make_model(const char* name, const Trained& trained,
                                               const sc_core::sc_time& clock_period);
// It compiles the RTL with Verilator, unless that is in the cache.
std::unique_ptr<model::Accelerator> make_rtl(const char* name, const Trained& trained,
                                             const sc_core::sc_time& clock_period);

}  // namespace cmacsim::kit
