#include "core/cmac.hpp"

namespace cmacsim::core {

Network standalone_network(Descriptor descriptor, uint32_t weight_bits) {
  descriptor.registers.base = 0;
  const uint32_t sum_bits = weight_bits + cmac::clog2(descriptor.registers.overlay_count);
  return {descriptor, {1, weight_bits, std::min(sum_bits, 32U), descriptor.usable_words()}};
}

Cmac::Cmac(Descriptor descriptor, uint32_t weight_bits)
    : weights_(descriptor.usable_words() * descriptor.registers.output_count),
      network_(standalone_network(std::move(descriptor), weight_bits)) {}

}  // namespace cmacsim::core
