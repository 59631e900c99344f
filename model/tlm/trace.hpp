// What can be observed of an accelerator. Model and RTL are exact if they agree on all of it.
#pragma once

#include <cstdint>

#include "cmac_registers.hpp"

namespace cmacsim::model {

using Cycle = uint64_t;
// Far beyond any run, yet safe to add a delay to.
constexpr Cycle kNever = Cycle{1} << 62;

struct Access {
  uint32_t address;
  uint32_t data;  // written, or read
  bool write;
  uint8_t strobes;
  bool refused;
};

struct OperationTrace {
  uint32_t command;  // as in the COMMAND register
  Cycle accepted;    // entered the command queue
  Cycle started;     // left it
  Cycle ended;       // result valid
  int32_t results[cmac::kMaxOutputs];
};

// Calls of each kind come in time order, but the kinds are not ordered among themselves.
class Observer {
 public:
  virtual ~Observer() = default;
  virtual void on_access(const Access& access, Cycle completed) = 0;
  virtual void on_operation(const OperationTrace& operation) = 0;
  virtual void on_interrupt(bool level, Cycle from) = 0;
};

}  // namespace cmacsim::model
