#include "cmacsim/kit/back_door.hpp"

#include "platform/host_cpu.hpp"
#include "testbench/harness/job_image.hpp"
#include "testbench/harness/simulation.hpp"

namespace cmacsim::kit {

uint32_t BackDoor::access(uint32_t offset, uint32_t value, bool writes) {
  model::Access access{offset, value, writes, model::kAllStrobes, false};
  accelerator_.access(access, accelerator_.now() + platform::HostCpu::kCyclesPerAccess);
  return access.data;
}

void BackDoor::set_up(const Trained& trained, bool loads) {
  using testbench::require_ok;
  require_ok(driver.open());
  if (loads) require_ok(driver.clear_weights());
  size_t first_weight = 0;
  for (size_t n = 0; n < trained.design.networks.size(); ++n) {
    const core::Descriptor& network = trained.design.networks[n];
    require_ok(
        driver.configure(n, {&network.registers, testbench::flatten(network.offsets).data(),
                             testbench::flatten(network.thresholds).data(), network.bump.data()}));
    if (!loads || first_weight == trained.weights.size()) continue;
    require_ok(driver.load_weights(network.registers, &trained.weights[first_weight]));
    first_weight += network.usable_words() * network.registers.output_count;
  }
}

}  // namespace cmacsim::kit
