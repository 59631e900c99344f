#include "cmacsim/network/fixed_scaling.hpp"

#include <cmath>

#include "cmacsim/network/free_run.hpp"

namespace cmacsim {
namespace {

constexpr int kUsualFractionBits = 16;

// So that `largest` fits, and `finest` is many of the last bit if that leaves room.
int fraction_bits_for(double largest, double finest) {
  constexpr int kValueBits = 29;
  constexpr int kBitsInFinest = 6;
  return std::min(kValueBits - std::ilogb(largest),
                  std::max(kUsualFractionBits, kBitsInFinest - std::ilogb(finest)));
}

int32_t whole(double value) { return std::clamp<double>(value, -INT32_MAX, INT32_MAX); }

cmac_gain c_gain(double value) {
  const cmac::Gain gain = gain_of(value);
  return {gain.mantissa, gain.shift};
}

cmac_input_scale fixed_input(const Network& network, size_t i, bool has_plant) {
  const auto [low, high] = network.ranges[i];
  const core::InputSettings& input = network.inputs[i];
  const uint32_t steps = network.steps(i);
  const double finest = input.knee != 0 ? input.knee / steps : (high - low) / steps;
  const int bits = has_plant ? kUsualFractionBits : fraction_bits_for(std::max(high, -low), finest);
  const auto on_scale = [&](double value) {
    return std::ldexp(core::compressed(value, input.knee),
                      input.knee != 0 ? CMAC_COMPRESSED_BITS : bits);
  };
  cmac_gain to_steps = c_gain(steps / (on_scale(high) - on_scale(low)));
  ++to_steps.mantissa;  // a value on a boundary is above it
  return {bits,
          input.knee == 0 ? 0 : whole(std::max(1.0, std::round(std::ldexp(input.knee, bits)))),
          whole(std::floor(on_scale(low))),
          whole(std::ceil(on_scale(high))),
          to_steps,
          steps,
          input.wraps};
}

}  // namespace

cmac_scaling fixed_scaling(const Network& network, bool has_plant) {
  cmac_scaling scaling{};
  for (; scaling.input_count < network.inputs.size(); ++scaling.input_count)
    scaling.inputs[scaling.input_count] = fixed_input(network, scaling.input_count, has_plant);
  for (const auto [center, unit] : network.scales) {
    const double reach =
        std::ldexp(unit * network.parts[0].settings.overlays, network.weight_bits - 1);
    const int bits =
        has_plant ? kUsualFractionBits : fraction_bits_for(std::abs(center) + reach, 16 * unit);
    scaling.outputs[scaling.output_count++] = {bits, whole(std::round(std::ldexp(center, bits))),
                                               c_gain(std::ldexp(unit, bits)),
                                               c_gain(1 / std::ldexp(unit, bits))};
  }
  return scaling;
}

}  // namespace cmacsim
