#include "cmacsim/network/initial_weights.hpp"

#include <cmath>

#include "core/cmac.hpp"

namespace cmacsim {
namespace {

// Codes one cell width apart, from the first level to the last.
std::vector<uint16_t> codes_in_every_cell(const core::Descriptor& network, uint32_t input) {
  if (input >= network.registers.input_count) return {0};
  const uint32_t top = core::top_level(network.registers.input[input]);
  const std::vector<uint16_t>& thresholds = network.thresholds[input];
  std::vector<uint16_t> codes;
  for (uint32_t next = 0; next < top + network.registers.width; next += network.registers.width) {
    const uint32_t level = std::min(next, top);
    codes.push_back(core::kFirstCode +
                    (thresholds.empty() || level == 0 ? level : thresholds[level - 1]));
  }
  return codes;
}

}  // namespace

void append_weights(std::vector<int32_t>& weights, const core::Descriptor& network,
                    const std::vector<Plane>& planes, double one, uint32_t weight_bits) {
  const cmac::NetworkRegisters& registers = network.registers;
  core::Network addressing = core::standalone_network(network, weight_bits);
  const size_t first = weights.size();
  weights.resize(first + planes.size() * network.usable_words());
  for (const uint16_t second_code : codes_in_every_cell(network, 1)) {
    for (const uint16_t first_code : codes_in_every_cell(network, 0)) {
      const std::array<uint16_t, 2> codes = {first_code, second_code};
      const int32_t* words = addressing.locate(codes.data());
      for (uint32_t k = 0; k < registers.overlay_count; ++k) {
        for (size_t output = 0; output < planes.size(); ++output) {
          double value = planes[output].middle;
          for (uint32_t i = 0; i < registers.input_count; ++i) {
            const double centre =
                addressing.level(i) + registers.width / 2.0 - addressing.position(i, k);
            value += planes[output].slopes.at(i) *
                     (centre / (core::top_level(registers.input[i]) + 1) - 0.5);
          }
          weights[first + output * network.usable_words() + words[k]] =
              core::saturate(std::llround(value * one / registers.overlay_count), weight_bits);
        }
      }
    }
  }
}

}  // namespace cmacsim
