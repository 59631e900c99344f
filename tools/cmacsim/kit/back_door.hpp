// The driver on an accelerator, with no SystemC kernel running.
#pragma once

#include "cmacsim/kit/trained.hpp"
#include "firmware/driver.hpp"
#include "tlm/accelerator.hpp"

namespace cmacsim::kit {

// Its accesses take the cycles of firmware that is compiled for the host.
class BackDoor {
 public:
  explicit BackDoor(model::Accelerator& accelerator) : accelerator_(accelerator) {}

  uint32_t read(uint32_t offset) { return access(offset, 0, false); }
  void write(uint32_t offset, uint32_t value) { access(offset, value, true); }
  static bool wait_for_interrupt(uint32_t /*cycles*/) { return false; }

  // Opens the driver, and configures each network. `loads` also gives them their weights.
  void set_up(const Trained& trained, bool loads);

  cmac::Driver<BackDoor> driver{*this};

 private:
  uint32_t access(uint32_t offset, uint32_t value, bool writes);

  model::Accelerator& accelerator_;
};

}  // namespace cmacsim::kit
