// Runs a control loop with and without the network, and gives its figures.
#pragma once

#include <ostream>
#include <string>

#include "cmacsim/evaluate.hpp"
#include "support/json.hpp"
#include "testbench/cosim/control_loop.hpp"

namespace cmacsim {

struct ControlResults {
  Results results;  // the design, the comparison of the back ends, notes and failures
  testbench::ControlLoop loop;
  testbench::ControlRecord learning;
  // PD control alone, on the model: two trials with each load, the first of them to settle.
  testbench::ControlRecord feedback_only;

  bool is_complete() const {
    return learning.firmware.simulation.failure.empty() &&
           feedback_only.firmware.simulation.failure.empty();
  }
};

// Throws SettingError and ToolError.
ControlResults evaluate_control(const Scenario& resolved, const RunOptions& options);

// The "control" member of results.json, for a run that is complete.
Json control_json(const ControlResults& control);
// The same members, with no meaning in their values, for checking the names in [expect].
Json example_control_json();

// A row for each sampling instant.
void write_control_table(std::ostream& out, const ControlResults& control);

}  // namespace cmacsim
