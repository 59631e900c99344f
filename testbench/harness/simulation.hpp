// Runs the same software on each back end, in a process of its own, and compares what they do.
#pragma once

#include <functional>
#include <memory>

#include "core/hardware.hpp"
#include "firmware/driver.hpp"
#include "platform/platform.hpp"
#include "testbench/harness/event_writer.hpp"
#include "testbench/harness/simulation_options.hpp"
#include "testbench/rtl_backend/verilated/pins.hpp"

namespace cmacsim::testbench {

// What software sees of the back end that it runs on.
struct Stage {
  platform::Platform& platform;
  EventWriter& events;
  bool is_reported = true;  // and not only compared
  std::function<void(cmac::Milestone)> on_milestone{};
  std::function<void(const model::OperationTrace&)> on_operation{};
};

struct Software {
  uint32_t ram_bytes = 1 << 20;
  // Called in the back end's process before SystemC elaborates. It adds a processor to the
  // platform, calls sc_start() and returns the last cycle. An exception becomes the simulation's
  // failure.
  std::function<model::Cycle(Stage&)> run;
  // Called in this process on the events of the back end that is reported.
  std::function<void(const Event&)> on_event{};
  bool wants_operations = false;  // among those events, even if there is nothing to compare
  // Called in the RTL's process before `run`, to put something between the adapter and the pins.
  std::function<std::unique_ptr<Pins>(std::unique_ptr<Pins>)> wrap_pins{};
};

inline void put_access(EventWriter& events, const model::Access& access, model::Cycle completed) {
  events.put(EventKind::kAccess, completed, access.data, access.address,
             access.write * Event::kWrite | access.refused * Event::kRefused);
}

// Those of the library `rtl`, behind an AXI4-Lite port whatever the build's bus.
std::unique_ptr<Pins> rtl_pins(const core::Design& design, const SimulationOptions& options,
                               const std::filesystem::path& rtl);

// Ends the software with a failure, unless the driver has succeeded.
void require_ok(cmac::Status status);

// SystemC elaborates only once, so this process must not have done so. Throws ToolError.
SimulationResult simulate(const core::Design& design, const SimulationOptions& options,
                          const Software& software);

}  // namespace cmacsim::testbench
