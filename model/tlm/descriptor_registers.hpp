// The resident networks: their registers and tables, the check behind ENABLE, and the core
// network that an enabled descriptor becomes.
#pragma once

#include <optional>
#include <vector>

#include "core/network.hpp"

namespace cmacsim::model {

class DescriptorRegisters {
 public:
  // `frozen` is the network of a frozen build.
  DescriptorRegisters(const cmac::Build& build, const core::Geometry& geometry,
                      const core::Descriptor* frozen);

  void reset();

  cmac::NetworkRegisters& registers(uint32_t network) { return stored_[network].registers; }
  // Hands a new rate or smoothing to a network that is enabled.
  void tune(uint32_t network) {
    if (enabled_[network]) enabled_[network]->tune(registers(network));
  }

  bool enable(uint32_t network);
  void disable(uint32_t network) { enabled_[network].reset(); }
  // Null unless the network is enabled.
  core::Network* network(uint32_t number) {
    return enabled_[number] ? &*enabled_[number] : nullptr;
  }

  uint32_t table_select = 0;
  bool table_takes(uint32_t value) const;
  void write_table(uint16_t value);

 private:
  cmac::Build build_;
  core::Geometry geometry_;
  std::vector<core::Descriptor> stored_;  // with tables at their full size
  std::optional<core::Network> enabled_[cmac::kMaxNetworks];
};

}  // namespace cmacsim::model
