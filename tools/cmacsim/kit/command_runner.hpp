// Single commands in the user's units, on the core, the model or the RTL.
#pragma once

#include <memory>

#include "cmacsim/network/weights_file.hpp"
#include "support/backend.hpp"

namespace cmacsim::kit {

class CommandRunner {
 public:
  // It has its own copy of the weights. `settings` are as for --set. Throws InputError and
  // ToolError.
  static std::unique_ptr<CommandRunner> make(const SavedNetwork& saved, Backend backend,
                                             const std::vector<std::string>& settings);
  virtual ~CommandRunner() = default;

  // `operands` are targets or errors, and `outputs` are from before any learning. Returns the
  // cycles from the driver's call to its return, which the core has none of.
  virtual uint64_t run(cmac::Kind kind, const double* inputs, const double* operands,
                       double* outputs) = 0;
};

}  // namespace cmacsim::kit
