// A trained accelerator for a SystemC platform of your own, as the model or as the RTL.
// docs/platform.md describes it. Faults in files and settings throw std::runtime_error.
#pragma once

#include <filesystem>
#include <memory>

#include "core/hardware.hpp"
#include "core/scaling.hpp"
#include "tlm/accelerator.hpp"

namespace cmacsim::kit {

struct Trained {
  // `path` is an export's or a run's folder, or a weights file. Each of `settings` is as for --set,
  // such as "accelerator.lanes=8".
  Trained(const std::filesystem::path& path, const std::vector<std::string>& settings = {});
  Trained(const char* path) : Trained(std::filesystem::path(path)) {}
  Trained() = default;

  core::Design design;
  std::vector<int32_t> weights;            // of each network in turn
  std::vector<core::InputEncoder> inputs;  // each gives the code of a value
  std::vector<core::OutputScale> outputs;
};

// At time 0, each has its networks configured and its weights loaded.
std::unique_ptr<model::Accelerator> make_model(const char* name, const Trained& trained,
                                               const sc_core::sc_time& clock_period);
// It compiles the RTL with Verilator, unless that is in the cache.
std::unique_ptr<model::Accelerator> make_rtl(const char* name, const Trained& trained,
                                             const sc_core::sc_time& clock_period);

}  // namespace cmacsim::kit
