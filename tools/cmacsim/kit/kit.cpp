#include "cmacsim/kit/kit.hpp"

#include "cmacsim/kit/back_door.hpp"
#include "testbench/harness/simulation.hpp"
#include "testbench/rtl_backend/rtl_accelerator.hpp"
#include "tlm/accelerator_model.hpp"

namespace cmacsim::kit {
namespace {

// The cycles that this takes lie before time 0.
std::unique_ptr<model::Accelerator> loaded(std::unique_ptr<model::Accelerator> accelerator,
                                           const Trained& trained) {
  BackDoor(*accelerator).set_up(trained, true);
  accelerator->begin_time_now();
  return accelerator;
}

}  // namespace

std::unique_ptr<model::Accelerator> make_model(const char* name, const Trained& trained,
                                               const sc_core::sc_time& clock_period) {
  const core::Design& design = trained.design;
  return loaded(
      std::make_unique<model::AcceleratorModel>(
          name, design.build, clock_period, design.build.frozen ? design.networks.data() : nullptr),
      trained);
}

std::unique_ptr<model::Accelerator> make_rtl(const char* name, const Trained& trained,
                                             const sc_core::sc_time& clock_period) {
  const core::Design& design = trained.design;
  const testbench::SimulationOptions options;
  auto pins = testbench::rtl_pins(design, options, testbench::rtl_library(design, options));
  return loaded(std::make_unique<testbench::RtlAccelerator>(name, design.build, clock_period,
                                                            std::move(pins)),
                trained);
}

}  // namespace cmacsim::kit
