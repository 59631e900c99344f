#include "reference/features.hpp"

#include <algorithm>

#include "core/cmac.hpp"
#include "core/tables.hpp"

namespace cmacsim::reference {
namespace {

constexpr uint32_t kUnusedWeightBits = 16;  // the core only finds addresses here
constexpr double kMiddleOfLevel = 0.5;
constexpr double kInsideLevel = 1e-9;  // on a border every overlay's B-spline could be zero

// SplitMix64's step: a bijection in which every input bit reaches every output bit.
uint64_t scramble(uint64_t z) {
  z += 0x9E3779B97F4A7C15;
  z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9;
  z = (z ^ (z >> 27)) * 0x94D049BB133111EB;
  return z ^ (z >> 31);
}

// The derivative of core::bump(). A B-spline's is the difference of two of the order below.
double bump_slope(core::Basis basis, double x) {
  if (basis == core::Basis::kGaussian) {
    return (0.5 - x) / (core::kGaussianSigma * core::kGaussianSigma) * core::bump(basis, x);
  }
  constexpr double kPeakByOrder[] = {0, 1, 1, 3.0 / 4, 2.0 / 3};
  const int order = static_cast<int>(basis) + 1;
  const auto lower = [&](double knots) {
    if (knots < 0 || knots >= order - 1) return 0.0;
    return kPeakByOrder[order - 1] *
           core::bump(static_cast<core::Basis>(order - 2), knots / (order - 1));
  };
  return order * (lower(x * order) - lower(x * order - 1)) / kPeakByOrder[order];
}

}  // namespace

Features::Features(const core::Descriptor& descriptor, core::Basis basis,
                   std::optional<uint64_t> ideal_hash_seed)
    : descriptor_(descriptor),
      network_(core::standalone_network(descriptor, kUnusedWeightBits)),
      basis_(basis),
      ideal_hash_seed_(ideal_hash_seed),
      fractions_(inputs()),
      ideal_words_(overlays()),
      output_shares_(overlays(), 1.0),
      update_shares_(overlays(), 1.0) {
  const uint32_t width = descriptor.registers.width;
  for (uint32_t position = 0; position < width; ++position) {
    stepped_bump_.push_back(core::bump(basis, (position + kMiddleOfLevel) / width));
  }
}

void Features::locate(Point point) {
  network_.locate(point.codes);
  if (ideal_hash_seed_) {
    const uint32_t size = descriptor_.registers.size;
    const uint32_t region = descriptor_.layout == core::Layout::kShared ? 0 : size;
    for (uint32_t k = 0; k < overlays(); ++k) ideal_words_[k] = k * region + fingerprint(k) % size;
  }
  if (basis_ == core::Basis::kBinary) return;
  for (uint32_t i = 0; i < inputs(); ++i) {
    fractions_[i] = point.fractions == nullptr
                        ? kMiddleOfLevel
                        : std::clamp(point.fractions[i], kInsideLevel, 1 - kInsideLevel);
  }
  shape(point.fractions != nullptr);
}

uint32_t Features::cell(uint32_t input, uint32_t overlay) const {
  const cmac::NetworkRegisters& registers = descriptor_.registers;
  const uint32_t cell = (level(input) + descriptor_.offsets[input][overlay]) / registers.width;
  return cell == registers.input[input].wrap_cells ? 0 : cell;
}

uint64_t Features::fingerprint(uint32_t overlay) const {
  uint64_t bits = scramble(scramble(ideal_hash_seed_.value_or(0)) ^ overlay);
  for (uint32_t i = 0; i < inputs(); ++i) bits = scramble(bits ^ cell(i, overlay));
  return bits;
}

double Features::across_cell(uint32_t input, uint32_t overlay) const {
  return (network_.position(input, overlay) + fractions_[input]) / descriptor_.registers.width;
}

// Normalised as in core::Network::shape(), so that the rate keeps its meaning.
void Features::shape(bool continuous) {
  double sum = 0;
  double squares = 0;
  for (uint32_t k = 0; k < overlays(); ++k) {
    double basis = 1;
    for (uint32_t i = 0; i < inputs(); ++i) {
      basis *= continuous ? core::bump(basis_, across_cell(i, k))
                          : stepped_bump_[network_.position(i, k)];
    }
    output_shares_[k] = basis;
    sum += basis;
    squares += basis * basis;
  }
  for (uint32_t k = 0; k < overlays(); ++k) {
    update_shares_[k] = output_shares_[k] * (sum / squares);
    output_shares_[k] *= overlays() / sum;
  }
}

double Features::output(const double* weights) const {
  const int32_t* addressed = words();
  double sum = 0;
  for (uint32_t k = 0; k < overlays(); ++k) sum += output_shares_[k] * weights[addressed[k]];
  return sum;
}

// The quotient rule on overlays * Σ(b w) / Σb, with b' / b from this input's bump alone.
double Features::slope(const double* weights, uint32_t input) const {
  if (basis_ == core::Basis::kBinary) return 0;
  const double mean_weight = output(weights) / overlays();
  double sum = 0;
  for (uint32_t k = 0; k < overlays(); ++k) {
    const double x = across_cell(input, k);
    sum += output_shares_[k] * bump_slope(basis_, x) / core::bump(basis_, x) *
           (weights[words()[k]] - mean_weight);
  }
  return sum / descriptor_.registers.width;
}

}  // namespace cmacsim::reference
