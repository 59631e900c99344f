#include "tlm/descriptor_registers.hpp"

#include <stdexcept>

#include "core/hardware.hpp"

namespace cmacsim::model {

// The RTL's descriptor_checker.
static bool descriptor_fits(const cmac::NetworkRegisters& network, const cmac::Build& build) {
  const auto hash = static_cast<cmac::Hash>(network.hash);
  const bool mixed = build.hash_mixed && hash == cmac::Hash::kMixed;
  const bool polynomial = build.hash_polynomial && hash == cmac::Hash::kPolynomial;
  const bool remainder = build.hash_remainder && hash == cmac::Hash::kRemainder;
  bool fits = network.input_count != 0 && network.output_count != 0 && network.overlay_count != 0 &&
              network.size != 0 &&
              (remainder || ((mixed || polynomial) && __builtin_popcount(network.size) == 1)) &&
              (!polynomial || network.polynomial < network.size) &&
              (mixed || !build.shared || network.overlay_count <= network.size) &&
              network.base + core::extent(network, build) <= build.words();
  for (uint32_t i = 0; i < network.input_count; ++i) {
    const cmac::InputRegisters& input = network.input[i];
    fits = fits && (core::top_level(input) + network.width) >> build.cell_bits < network.width &&
           (mixed || input.stride < network.size);
  }
  return fits;
}

DescriptorRegisters::DescriptorRegisters(const cmac::Build& build, const core::Geometry& geometry,
                                         const core::Descriptor* frozen)
    : build_(build), geometry_(geometry), stored_(build.networks) {
  for (core::Descriptor& descriptor : stored_) {
    descriptor.layout = build.shared ? core::Layout::kShared : core::Layout::kPartitioned;
  }
  if (build.frozen) {
    if (frozen == nullptr || !descriptor_fits(frozen->registers, build)) {
      throw std::invalid_argument("a frozen build needs a network that fits it");
    }
    stored_[0].offsets = frozen->offsets;
    stored_[0].registers = frozen->registers;
  }
  reset();
}

void DescriptorRegisters::reset() {
  table_select = 0;
  for (uint32_t network = 0; network < build_.networks; ++network) {
    disable(network);
    core::Descriptor& descriptor = stored_[network];
    descriptor.thresholds.assign(build_.inputs,
                                 std::vector<uint16_t>(cmac::largest(build_.threshold_bits)));
    descriptor.bump.assign(build_.cell_width, 0);
    cmac::NetworkRegisters& registers = descriptor.registers;
    registers.rate = registers.smoothing_gain = registers.smoothing_decay = 0;
    if (build_.frozen) continue;
    registers = {};
    descriptor.offsets.assign(build_.inputs, std::vector<uint16_t>(build_.overlays));
  }
}

bool DescriptorRegisters::enable(uint32_t network) {
  disable(network);
  if (!descriptor_fits(stored_[network].registers, build_)) return false;
  core::Descriptor descriptor = stored_[network];
  for (uint32_t i = 0; i < build_.inputs; ++i) {
    descriptor.thresholds[i].resize(descriptor.registers.input[i].threshold_count);
  }
  enabled_[network].emplace(descriptor, geometry_);
  return true;
}

bool DescriptorRegisters::table_takes(uint32_t value) const {
  const uint32_t index = cmac::field::kTableSelectIndex.get(table_select);
  if (cmac::field::kTableSelectNetwork.get(table_select) >= build_.networks ||
      cmac::field::kTableSelectInput.get(table_select) >= build_.inputs) {
    return false;
  }
  switch (static_cast<cmac::Table>(cmac::field::kTableSelectTable.get(table_select))) {
    case cmac::Table::kOffsets:
      return !build_.frozen && index < build_.overlays && value < build_.cell_width;
    case cmac::Table::kThresholds:
      return index < cmac::largest(build_.threshold_bits);
    case cmac::Table::kBump:
      return build_.basis && index < build_.cell_width && value <= core::kBumpOne;
  }
  return false;
}

void DescriptorRegisters::write_table(uint16_t value) {
  const uint32_t network = cmac::field::kTableSelectNetwork.get(table_select);
  const uint32_t input = cmac::field::kTableSelectInput.get(table_select);
  const auto table = static_cast<cmac::Table>(cmac::field::kTableSelectTable.get(table_select));
  core::Descriptor& descriptor = stored_[network];
  std::vector<uint16_t>& entries = table == cmac::Table::kOffsets ? descriptor.offsets[input]
                                   : table == cmac::Table::kBump  ? descriptor.bump
                                                                  : descriptor.thresholds[input];
  entries[cmac::field::kTableSelectIndex.get(table_select)] = value;
  table_select += cmac::field::kTableSelectIndex.put(1);
  disable(network);
}

}  // namespace cmacsim::model
