#include "core/descriptor.hpp"

#include <fmt/format.h>

#include <cmath>
#include <random>

#include "core/arithmetic.hpp"
#include "core/hash_ring.hpp"
#include "core/tables.hpp"

namespace cmacsim::core {
namespace {

constexpr uint32_t kCrc32 = 0x04C11DB7;
constexpr uint32_t kMaxCellWidth = 256;

void require_range(const char* key, const char* what, double value, double low, double high) {
  if (value >= low && value <= high) return;
  throw SettingError(key, fmt::format("{} is {}; use {} to {}", what, value, low, high));
}

void check_input(const InputSettings& input, uint32_t width) {
  require_range("network.levels", "the number of levels", input.levels, 1, kMaxLevels);
  if (input.wraps && input.levels % width != 0) {
    throw SettingError("network.levels",
                       fmt::format("an input that wraps has {} levels, so its cells of {} do not "
                                   "close the circle; use a multiple of {}",
                                   input.levels, width, width));
  }
  if (!input.thresholds.empty() &&
      (input.thresholds.size() + 1 != input.levels ||
       !std::is_sorted(input.thresholds.begin(), input.thresholds.end()))) {
    throw SettingError("network.thresholds", fmt::format("{} levels need {} rising thresholds",
                                                         input.levels, input.levels - 1));
  }
}

void check_ranges(const Settings& settings) {
  require_range("data.inputs", "the number of inputs", settings.inputs.size(), 1, cmac::kMaxInputs);
  require_range("data.targets", "the number of targets", settings.outputs, 1, cmac::kMaxOutputs);
  require_range("network.overlays", "the number of overlays", settings.overlays, 1, kMaxWeights);
  require_range(settings.cell_width != 0 ? "network.cell_width" : "network.overlays",
                "the cell width", settings.width(), 1, kMaxCellWidth);
  require_range("network.weights", "the number of weights", settings.weights, 1, kMaxWeights);
  require_range("training.rate", "the rate", settings.rate, 0, 2);
  require_range("training.smoothing", "the smoothing", settings.smoothing, 0, 1);
  for (const InputSettings& input : settings.inputs) check_input(input, settings.width());
  if (settings.offsets == Offsets::kSteps && settings.steps.size() != settings.inputs.size()) {
    throw SettingError("network.offsets",
                       fmt::format("there are {} steps for {} inputs; give one for each",
                                   settings.steps.size(), settings.inputs.size()));
  }
  if (settings.smoothing != 0 && !settings.multiplier &&
      __builtin_popcount(settings.overlays) != 1) {
    throw SettingError("training.smoothing",
                       "smoothing divides the target by the overlays, which a shift cannot do "
                       "here; use a power of two for network.overlays, or a multiplier");
  }
}

uint32_t regions(const Settings& settings) {
  return settings.layout == Layout::kShared ? 1 : 1U << cmac::clog2(settings.overlays);
}

// Words that one overlay's addresses are folded into.
uint32_t hashed_size(const Settings& settings) {
  const uint32_t least = std::max(regions(settings), settings.overlays);
  if (settings.weights < least) {
    throw SettingError("network.weights",
                       fmt::format("{} weights are too few for {} overlays; use at least {}",
                                   settings.weights, settings.overlays, least));
  }
  const uint32_t size = settings.weights / regions(settings);
  const bool needs_power_of_two =
      settings.hash == Hash::kMixed || settings.hash == Hash::kPolynomial;
  if (needs_power_of_two && __builtin_popcount(settings.weights) != 1) {
    throw SettingError("network.weights",
                       fmt::format("this hash needs a power of two, and {} is not; use {}, or "
                                   "network.hash = \"remainder\"",
                                   settings.weights, 1U << cmac::clog2(settings.weights)));
  }
  if (settings.hash == Hash::kNone && weights_without_hashing(settings) > settings.weights) {
    throw SettingError("network.weights",
                       fmt::format("without a hash this network needs {:.10g} weights, not {}; "
                                   "use more weights, fewer levels, or network.hash = \"mixed\"",
                                   weights_without_hashing(settings), settings.weights));
  }
  return size;
}

int degree(uint64_t polynomial) { return 63 - __builtin_clzll(polynomial); }

bool is_irreducible(uint32_t polynomial) {
  for (uint32_t factor = 2; 2 * degree(factor) <= degree(polynomial); ++factor) {
    uint32_t rest = polynomial;
    while (rest != 0 && degree(rest) >= degree(factor)) {
      rest ^= factor << (degree(rest) - degree(factor));
    }
    if (rest == 0) return false;
  }
  return true;
}

// The divisor of the polynomial hash, without its leading term.
uint32_t divisor(const Settings& settings, uint32_t size, std::mt19937_64& random) {
  if (settings.polynomial != 0) {
    if (degree(settings.polynomial) == degree(size)) return settings.polynomial ^ size;
    throw SettingError(
        "network.polynomial",
        fmt::format("{:#X} has degree {}, but the hash must give {} addresses; use "
                    "degree {}, or change network.weights",
                    settings.polynomial, degree(settings.polynomial), size, degree(size)));
  }
  for (;;) {
    const uint32_t candidate = (random() | 1) & (size - 1);
    if (is_irreducible(candidate | size)) return candidate;
  }
}

// Gives each input the place value of its digit. The last input is the lowest of them.
void place_digits(const Settings& settings, cmac::NetworkRegisters& registers, uint32_t unit) {
  const HashRing ring(registers);
  const bool bit_fields = settings.hash == Hash::kMixed || settings.hash == Hash::kPolynomial;
  const auto radix = [&](uint32_t values) {
    return bit_fields ? 1U << cmac::clog2(values) : values;
  };
  // A region of its own already tells an overlay apart, so only the mixer needs the number.
  const bool has_overlay_digit =
      settings.layout == Layout::kShared || settings.hash == Hash::kMixed;
  uint32_t place = ring.times(unit, has_overlay_digit ? radix(settings.overlays) : 1);
  for (size_t i = settings.inputs.size(); i-- > 0;) {
    registers.input[i].stride = place;
    place = ring.times(place, radix(cell_count(settings.inputs[i], settings.width())));
  }
}

void describe_hash(const Settings& settings, cmac::NetworkRegisters& registers) {
  std::mt19937_64 random(~settings.seed);
  registers.size = hashed_size(settings);
  if (settings.polynomial != 0 && settings.hash != Hash::kPolynomial) {
    throw SettingError("network.polynomial", "only network.hash = \"polynomial\" takes one");
  }
  if (settings.hash == Hash::kMixed) {
    registers.hash = static_cast<uint32_t>(cmac::Hash::kMixed);
    registers.polynomial = kCrc32;
    registers.seed = random();
    // A seeded multiple of the CRC remainder spreads even a short address over all 32 bits.
    place_digits(settings, registers, static_cast<uint32_t>(random()) | 1);
    return;
  }
  if (settings.hash == Hash::kPolynomial) {
    registers.hash = static_cast<uint32_t>(cmac::Hash::kPolynomial);
    registers.polynomial = divisor(settings, registers.size, random);
  } else {
    registers.hash = static_cast<uint32_t>(cmac::Hash::kRemainder);
  }
  place_digits(settings, registers, HashRing(registers).one());
}

}  // namespace

Factor Factor::nearest(double value, bool multiplier) {
  constexpr int kMaxShift = (1 << kShiftBits) - 1;
  constexpr int kMantissaBits = 16;
  if (value <= 0) return Factor(0);
  if (!multiplier) {
    return Factor(1U << kShiftBits | std::clamp<int>(-std::lround(std::log2(value)), 0, kMaxShift));
  }
  const int shift = std::clamp(kMantissaBits - 1 - std::ilogb(value), 0, kMaxShift);
  const uint32_t mantissa = std::lround(std::ldexp(value, shift));
  return Factor(std::min(mantissa, cmac::largest(kMantissaBits)) << kShiftBits | shift);
}

double Factor::value() const { return std::ldexp(mantissa(), -static_cast<int>(shift())); }

uint32_t cell_count(const InputSettings& input, uint32_t width) {
  return input.wraps ? input.levels / width : (input.levels + width - 2) / width + 1;
}

double weights_without_hashing(const Settings& settings) {
  double weights = std::max(regions(settings), settings.overlays);
  for (const InputSettings& input : settings.inputs) weights *= cell_count(input, settings.width());
  return weights;
}

Descriptor describe(const Settings& settings) {
  check_ranges(settings);
  Descriptor descriptor;
  descriptor.layout = settings.layout;
  descriptor.offsets = overlay_offsets(settings);
  cmac::NetworkRegisters& registers = descriptor.registers;
  registers.input_count = settings.inputs.size();
  registers.output_count = settings.outputs;
  registers.overlay_count = settings.overlays;
  registers.width = settings.width();
  registers.shaped = settings.basis != Basis::kBinary;
  if (registers.shaped) descriptor.bump = stepped_bump(settings.basis, settings.width());
  const auto factor = [&](double value) {
    return Factor::nearest(value, settings.multiplier).word();
  };
  registers.rate = factor(settings.rate / settings.overlays);
  registers.smoothing_gain = factor(settings.smoothing / settings.overlays);
  registers.smoothing_decay = factor(settings.smoothing);
  for (size_t i = 0; i < settings.inputs.size(); ++i) {
    const InputSettings& input = settings.inputs[i];
    registers.input[i].origin = kFirstCode;
    registers.input[i].top = (input.thresholds.empty() ? input.levels : kMaxLevels) - 1;
    registers.input[i].threshold_count = input.thresholds.size();
    registers.input[i].wrap_cells = input.wraps ? cell_count(input, settings.width()) : 0;
    descriptor.thresholds.push_back(input.thresholds);
  }
  describe_hash(settings, registers);
  return descriptor;
}

double effective_rate(const Descriptor& descriptor) {
  return Factor(descriptor.registers.rate).value() * descriptor.registers.overlay_count;
}

double effective_smoothing(const Descriptor& descriptor) {
  return Factor(descriptor.registers.smoothing_decay).value();
}

}  // namespace cmacsim::core
