#include "core/network.hpp"

namespace cmacsim::core {
namespace {

// Whole rows of these load much faster than the bump's entries can be gathered.
OverlayArray<uint16_t> bumps_of(const Descriptor& descriptor, const Cells& cells) {
  // Indexed by phase + offset, which runs on into the next cell. An offset may exceed the width.
  std::vector<uint16_t> bump(descriptor.bump.begin(), descriptor.bump.begin() + cells.width);
  bump.insert(bump.end(), descriptor.bump.begin(), descriptor.bump.end());
  OverlayArray<uint16_t> bumps(cells.offsets.size() * cells.width);
  uint16_t* row = bumps.data();
  for (size_t input = 0; input < cells.inputs; ++input) {
    const int32_t* offsets = &cells.offsets[input * cells.padded];
    for (size_t phase = cells.width; phase-- != 0; row += cells.padded) {
      for (size_t k = 0; k < cells.overlays; ++k) row[k] = bump[phase + offsets[k]];
    }
  }
  return bumps;
}

}  // namespace

Network::Network(const Descriptor& descriptor, const Geometry& geometry)
    : kernels_(best_kernels(static_cast<cmac::Hash>(descriptor.registers.hash),
                            descriptor.registers.input_count)),
      addressing_{Quantiser(descriptor),
                  AddressGenerator(descriptor),
                  HashUnit(descriptor, geometry.lanes),
                  {}},
      datapath_{descriptor.registers.overlay_count,
                descriptor.registers.output_count,
                geometry.weight_bits,
                geometry.sum_bits,
                geometry.words_per_output,
                descriptor.registers.shaped != 0,
                descriptor.layout == Layout::kPartitioned},
      run_{best_datapath(false, datapath_.shaped), best_datapath(true, datapath_.shaped)},
      located_(located_size()) {
  tune(descriptor.registers);
  if (datapath_.shaped)
    addressing_.bumps = bumps_of(descriptor, addressing_.address_generator.cells());
}

void Network::tune(const cmac::NetworkRegisters& registers) {
  datapath_.rate = Factor(registers.rate);
  datapath_.smoothing_gain = Factor(registers.smoothing_gain);
  datapath_.smoothing_decay = Factor(registers.smoothing_decay);
}

const int32_t* Network::locate(const uint16_t* codes) {
  uint32_t clamps = 0;
  for (uint32_t i = 0; i < inputs(); ++i)
    levels_[i] = addressing_.quantiser.level(i, codes[i], clamps);
  locate_all(codes, 1, false, located_.data());
  return words();
}

void Network::locate_all(const uint16_t* codes, size_t samples, bool for_learning,
                         int32_t* located) {
  for (size_t n = 0; n < samples;) {
    const bool has_few = samples - n >= kFewSamples;
    tally_.clamped_inputs += (has_few ? kernels_.locate_few : kernels_.locate_one)(
        addressing_, codes + n * inputs(), for_learning, located + n * located_size(),
        located_size());
    n += has_few ? kFewSamples : 1;
  }
}

void Network::execute_all(cmac::Kind kind, const uint16_t* codes, const int32_t* operands,
                          size_t samples, int32_t* results, int32_t* memory) {
  const bool learns = kind != cmac::Kind::kRecall;
  located_.resize(std::max(located_.size(), std::min(kFewSamples, samples) * located_size()));
  for (size_t first = 0; first < samples; first += kFewSamples) {
    const size_t count = std::min(kFewSamples, samples - first);
    locate_all(codes + first * inputs(), count, learns, located_.data());
    execute_located({kind, located_.data(), learns ? operands + first * outputs() : nullptr,
                     results + first * outputs(), count},
                    memory);
  }
}

}  // namespace cmacsim::core
