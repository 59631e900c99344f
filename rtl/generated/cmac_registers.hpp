// Generated from rtl/registers.toml. Do not edit.
// clang-format off
// An export holds a copy of this file, which `#pragma once` would take for another.
#ifndef CMAC_REGISTERS_HPP
#define CMAC_REGISTERS_HPP

// Firmware has no C++ library.
#include <stdint.h>

namespace cmac {

constexpr uint32_t clog2(uint32_t value) {
  return value > 1 ? 32 - static_cast<uint32_t>(__builtin_clz(value - 1)) : 0;
}

constexpr uint32_t larger(uint32_t a, uint32_t b) { return a > b ? a : b; }
constexpr uint32_t smaller(uint32_t a, uint32_t b) { return a < b ? a : b; }

struct Field {
  uint32_t lsb;
  uint32_t bits;
  constexpr uint32_t mask() const { return ((1U << bits) - 1) << lsb; }
  constexpr uint32_t get(uint32_t word) const { return (word & mask()) >> lsb; }
  constexpr uint32_t put(uint32_t value) const { return value << lsb; }
};

constexpr uint32_t kIdentity = 0x434D4101;
constexpr uint32_t kLoadedMark = 0x4C4F4145;
constexpr uint32_t kNoResult = 0x80000000;
constexpr uint32_t kMaxInputs = 16;
constexpr uint32_t kMaxOutputs = 8;
constexpr uint32_t kMaxNetworks = 16;
constexpr uint32_t kMaxOverlays = 256;

enum class BusKind : uint32_t { kAxi4Lite, kApb, kWishbone };
enum class Kind : uint32_t { kRecall, kTrain, kUpdate };
enum class Hash : uint32_t { kMixed, kPolynomial, kRemainder };
enum class Table : uint32_t { kOffsets, kThresholds, kBump };
enum class Counter : uint32_t { kOperations, kBusyCycles, kStallRead, kStallUpdate, kStallResult, kStallConflict, kSaturations, kClampedInputs };

namespace reg {
constexpr uint32_t kId = 0x000;
constexpr uint32_t kBuildMemory = 0x004;
constexpr uint32_t kBuildDepth = 0x008;
constexpr uint32_t kBuildShape = 0x00C;
constexpr uint32_t kBuildInput = 0x010;
constexpr uint32_t kBuildQueues = 0x014;
constexpr uint32_t kBuildFeatures = 0x018;
constexpr uint32_t kBuildFront = 0x01C;
constexpr uint32_t kBuildBack = 0x03C;
constexpr uint32_t kControl = 0x020;
constexpr uint32_t kStatus = 0x024;
constexpr uint32_t kErrors = 0x028;
constexpr uint32_t kIrqEnable = 0x02C;
constexpr uint32_t kStream = 0x030;
constexpr uint32_t kCommand = 0x034;
constexpr uint32_t kClear = 0x038;
constexpr uint32_t input(uint32_t index) { return 0x040 + 4 * index; }
constexpr uint32_t target(uint32_t index) { return 0x060 + 4 * index; }
constexpr uint32_t result(uint32_t index) { return 0x080 + 4 * index; }
constexpr uint32_t kWeightBank = 0x0A0;
constexpr uint32_t kWeightOutput = 0x0A4;
constexpr uint32_t kWeightAddress = 0x0A8;
constexpr uint32_t kWeightData = 0x0AC;
constexpr uint32_t kTableSelect = 0x0B0;
constexpr uint32_t kTableData = 0x0B4;
constexpr uint32_t kLoaded = 0x0B8;
constexpr uint32_t counter(uint32_t index) { return 0x0C0 + 4 * index; }
constexpr uint32_t next_result(uint32_t index) { return 0x0E0 + 4 * index; }
constexpr uint32_t start(uint32_t index) { return 0x100 + 4 * index; }
constexpr uint32_t kDescriptors = 0x4000;
constexpr uint32_t enable(uint32_t network) { return kDescriptors + 0x400 * network + 0x1FC; }
constexpr uint32_t input_count(uint32_t network) { return kDescriptors + 0x400 * network + 0x0; }
constexpr uint32_t output_count(uint32_t network) { return kDescriptors + 0x400 * network + 0x4; }
constexpr uint32_t overlay_count(uint32_t network) { return kDescriptors + 0x400 * network + 0x8; }
constexpr uint32_t width(uint32_t network) { return kDescriptors + 0x400 * network + 0xC; }
constexpr uint32_t hash(uint32_t network) { return kDescriptors + 0x400 * network + 0x10; }
constexpr uint32_t polynomial(uint32_t network) { return kDescriptors + 0x400 * network + 0x14; }
constexpr uint32_t seed(uint32_t network) { return kDescriptors + 0x400 * network + 0x18; }
constexpr uint32_t base(uint32_t network) { return kDescriptors + 0x400 * network + 0x1C; }
constexpr uint32_t size(uint32_t network) { return kDescriptors + 0x400 * network + 0x20; }
constexpr uint32_t shaped(uint32_t network) { return kDescriptors + 0x400 * network + 0x24; }
constexpr uint32_t rate(uint32_t network) { return kDescriptors + 0x400 * network + 0x28; }
constexpr uint32_t smoothing_gain(uint32_t network) { return kDescriptors + 0x400 * network + 0x2C; }
constexpr uint32_t smoothing_decay(uint32_t network) { return kDescriptors + 0x400 * network + 0x30; }
constexpr uint32_t origin(uint32_t network, uint32_t input) { return kDescriptors + 0x400 * network + 0x20 * input + 0x200; }
constexpr uint32_t shift(uint32_t network, uint32_t input) { return kDescriptors + 0x400 * network + 0x20 * input + 0x204; }
constexpr uint32_t top(uint32_t network, uint32_t input) { return kDescriptors + 0x400 * network + 0x20 * input + 0x208; }
constexpr uint32_t threshold_count(uint32_t network, uint32_t input) { return kDescriptors + 0x400 * network + 0x20 * input + 0x20C; }
constexpr uint32_t wrap_cells(uint32_t network, uint32_t input) { return kDescriptors + 0x400 * network + 0x20 * input + 0x210; }
constexpr uint32_t stride(uint32_t network, uint32_t input) { return kDescriptors + 0x400 * network + 0x20 * input + 0x214; }
}  // namespace reg

namespace field {
constexpr Field kControlSoftReset{0, 1};
constexpr Field kStatusResultReady{0, 1};
constexpr Field kStatusCommandReady{1, 1};
constexpr Field kStatusBusy{2, 1};
constexpr Field kStatusError{3, 1};
constexpr Field kErrorsAddress{0, 1};
constexpr Field kErrorsBusy{1, 1};
constexpr Field kErrorsValue{2, 1};
constexpr Field kErrorsOverflow{3, 1};
constexpr Field kErrorsUnderflow{4, 1};
constexpr Field kErrorsCommand{5, 1};
constexpr Field kErrorsPacket{6, 1};
constexpr Field kIrqEnableResult{0, 1};
constexpr Field kIrqEnableError{1, 1};
constexpr Field kCommandKind{0, 2};
constexpr Field kCommandNetwork{2, 4};
constexpr Field kClearWeights{0, 1};
constexpr Field kClearCounters{1, 1};
constexpr Field kTableSelectIndex{0, 13};
constexpr Field kTableSelectInput{13, 4};
constexpr Field kTableSelectNetwork{17, 4};
constexpr Field kTableSelectTable{21, 2};
}  // namespace field

// The RTL's parameters.
struct Build {
  uint32_t lanes = 1;  // Overlays handled per cycle; a power of two
  uint32_t banks = 1;  // SRAM banks; a power of two, and equal to LANES unless SHARED
  uint32_t weight_bits = 8;  // Width of a weight
  uint32_t sram_latency = 1;  // Cycles from read address to data
  uint32_t shared = 0;  // One table over interleaved banks, in place of a region per overlay
  uint32_t single_port = 0;  // A bank reads or writes in a cycle, never both
  uint32_t bank_depth = 1;  // Words in a bank, for each output
  uint32_t inputs = 1;  // Most inputs of a network
  uint32_t outputs = 1;  // Most outputs of a network
  uint32_t networks = 1;  // Networks resident at once
  uint32_t overlays = 1;  // Most overlays of a network
  uint32_t cell_width = 1;  // Widest cell, in levels
  uint32_t level_bits = 1;  // Width of a shifted input code
  uint32_t cell_bits = 1;  // Width of a cell number
  uint32_t threshold_bits = 0;  // Steps of the search for unequal levels; 0 leaves it out
  uint32_t wrap = 0;  // Inputs may wrap around
  uint32_t command_depth = 1;  // Entries in the command queue
  uint32_t result_depth = 1;  // Entries in the result queue
  uint32_t stream_words = 0;  // 32-bit words in a beat of the sample stream; 0 leaves both streams out
  uint32_t hash_mixed = 0;  // The `mixed` hash
  uint32_t hash_polynomial = 0;  // The `polynomial` hash
  uint32_t hash_remainder = 0;  // The `remainder` hash, which also serves `none`
  uint32_t multiplier = 0;  // Any rate; without it, rates are shifts
  uint32_t smoothing = 0;  // Weight smoothing
  uint32_t basis = 0;  // Higher-order bases
  uint32_t counters = 0;  // Performance counters
  uint32_t frozen = 0;  // One network, whose shape comes from FROZEN_DESCRIPTOR and FROZEN_OFFSETS
  uint32_t overlap = 0;  // Learning commands overlap unless they share a weight
  uint32_t keep_weights = 0;  // Reset leaves the weights and LOADED as they are
  uint32_t dsp = 0;  // Every multiplier is left to synthesis, for a chip with DSP blocks
  uint32_t bus = 0;  // 0 AXI4-Lite, 1 APB, 2 Wishbone
  uint32_t multiplier_stages = 1;  // Each multiplier, within the block that has it
  uint32_t command_stages = 1;  // From a command's acceptance to its earliest start
  uint32_t quantiser_stages = 1;  // From codes to levels
  uint32_t address_stages = 1;  // From levels to cells
  uint32_t hash_stages = 2;  // From cells to addresses
  uint32_t sram_stages = 0;  // In front of the banks, on top of SRAM_LATENCY
  uint32_t summing_stages = 1;  // From a command's last weights to its sums
  uint32_t normaliser_stages = 7;  // What a build with BASIS adds to that
  uint32_t update_stages = 3;  // From the sums to the first write
  uint32_t result_stages = 0;  // From the sums to a valid result

  constexpr uint32_t words() const { return shared != 0 ? banks * bank_depth : bank_depth; }
  constexpr uint32_t address_bits() const { return words() > 1 ? clog2(words()) : 1; }
  constexpr uint32_t hash_bits() const { return hash_mixed != 0 ? 32 : address_bits(); }
  constexpr uint32_t phase_bits() const { return cell_width > 1 ? clog2(cell_width) : 1; }
  constexpr uint32_t sum_bits() const { return weight_bits + clog2(overlays); }
  constexpr uint32_t factor_bits() const { return multiplier != 0 ? 22 : 7; }
  constexpr uint32_t table_bits() const { return threshold_bits > 8 ? threshold_bits : 8; }
  constexpr uint32_t input_words() const { return (inputs + 1) / 2; }
  constexpr uint32_t descriptor_bits() const { return 32 * (13 + 6 * inputs); }
  constexpr uint32_t overlay_bits() const { return clog2(overlays + 1); }
  constexpr uint32_t most_beats() const { return (overlays + lanes - 1) / lanes; }
  constexpr uint32_t split_by_wiring() const { return frozen != 0 && (cell_width & (cell_width - 1)) == 0 ? 1 : 0; }
  constexpr uint32_t inferred() const { return dsp != 0 || multiplier_stages == 1 ? 1 : 0; }
  constexpr uint32_t basis_stages() const { return basis * ((multiplier_stages > 1 ? 4 : 2) + clog2(inputs) * multiplier_stages); }
  constexpr uint32_t term_steps() const { return larger((hash_mixed | hash_polynomial) * (frozen != 0 ? 1 : cell_bits) + 1, hash_remainder * ((cell_bits + 2) / 3 + 2 * clog2(inputs) + cell_bits + wrap)); }
  constexpr uint32_t lane_steps() const { return larger(1 + 2 * hash_mixed, hash_remainder * ((inputs + 1) / 2 + shared + clog2(inputs + 1 + shared))) + 1 + (shared | overlap); }
  constexpr uint32_t term_stages() const { return hash_stages >= term_steps() + lane_steps() ? term_steps() : smaller(term_steps(), larger(larger(1, hash_stages / 3), hash_stages * term_steps() / (term_steps() + lane_steps() + 2))); }
  constexpr uint32_t terms_folded() const { return frozen == 0 && (hash_mixed | hash_polynomial) != 0 && term_stages() == cell_bits + 1 && most_beats() >= cell_bits ? 1 : 0; }
  constexpr uint32_t sum_interval() const { return basis != 0 && networks == 1 ? smaller(most_beats(), normaliser_stages / 2) : 1; }
  constexpr uint32_t start_interval() const { return larger(larger(sum_interval(), terms_folded() * cell_bits), overlap * smaller(most_beats(), 2)); }
  constexpr uint32_t front_cycles() const { return quantiser_stages + address_stages + hash_stages; }
  constexpr uint32_t sram_cycles() const { return sram_stages + sram_latency; }
  constexpr uint32_t sum_cycles() const { return summing_stages + basis * normaliser_stages; }
  constexpr uint32_t update_cycles() const { return sram_cycles() + sum_cycles() + update_stages; }
  constexpr uint32_t learners() const { return overlap != 0 ? result_depth : smaller(result_depth, (front_cycles() + 2 * update_cycles() + 1 - update_stages) / (update_cycles() + 1)); }
  constexpr uint32_t history() const { return smaller((update_cycles() + most_beats() - 1) / most_beats(), 8); }
};

struct Parameter {
  const char* name;
  uint32_t Build::*member;
  uint32_t min;
  uint32_t max;
  uint32_t address;  // of the register that reports it
  Field field;
};

constexpr Parameter kParameters[] = {
    {"LANES", &Build::lanes, 1, 32, reg::kBuildMemory, {0, 6}},
    {"BANKS", &Build::banks, 1, 64, reg::kBuildMemory, {6, 7}},
    {"WEIGHT_BITS", &Build::weight_bits, 8, 24, reg::kBuildMemory, {13, 5}},
    {"SRAM_LATENCY", &Build::sram_latency, 1, 4, reg::kBuildMemory, {18, 3}},
    {"SHARED", &Build::shared, 0, 1, reg::kBuildMemory, {21, 1}},
    {"SINGLE_PORT", &Build::single_port, 0, 1, reg::kBuildMemory, {22, 1}},
    {"BANK_DEPTH", &Build::bank_depth, 1, 16777216, reg::kBuildDepth, {0, 25}},
    {"INPUTS", &Build::inputs, 1, 16, reg::kBuildShape, {0, 5}},
    {"OUTPUTS", &Build::outputs, 1, 8, reg::kBuildShape, {5, 4}},
    {"NETWORKS", &Build::networks, 1, 16, reg::kBuildShape, {9, 5}},
    {"OVERLAYS", &Build::overlays, 1, 256, reg::kBuildShape, {14, 9}},
    {"CELL_WIDTH", &Build::cell_width, 1, 256, reg::kBuildShape, {23, 9}},
    {"LEVEL_BITS", &Build::level_bits, 1, 16, reg::kBuildInput, {0, 5}},
    {"CELL_BITS", &Build::cell_bits, 1, 17, reg::kBuildInput, {5, 5}},
    {"THRESHOLD_BITS", &Build::threshold_bits, 0, 12, reg::kBuildInput, {10, 4}},
    {"WRAP", &Build::wrap, 0, 1, reg::kBuildInput, {14, 1}},
    {"COMMAND_DEPTH", &Build::command_depth, 1, 64, reg::kBuildQueues, {0, 7}},
    {"RESULT_DEPTH", &Build::result_depth, 1, 64, reg::kBuildQueues, {7, 7}},
    {"STREAM_WORDS", &Build::stream_words, 0, 16, reg::kBuildQueues, {14, 5}},
    {"HASH_MIXED", &Build::hash_mixed, 0, 1, reg::kBuildFeatures, {0, 1}},
    {"HASH_POLYNOMIAL", &Build::hash_polynomial, 0, 1, reg::kBuildFeatures, {1, 1}},
    {"HASH_REMAINDER", &Build::hash_remainder, 0, 1, reg::kBuildFeatures, {2, 1}},
    {"MULTIPLIER", &Build::multiplier, 0, 1, reg::kBuildFeatures, {3, 1}},
    {"SMOOTHING", &Build::smoothing, 0, 1, reg::kBuildFeatures, {4, 1}},
    {"BASIS", &Build::basis, 0, 1, reg::kBuildFeatures, {5, 1}},
    {"COUNTERS", &Build::counters, 0, 1, reg::kBuildFeatures, {6, 1}},
    {"FROZEN", &Build::frozen, 0, 1, reg::kBuildFeatures, {7, 1}},
    {"OVERLAP", &Build::overlap, 0, 1, reg::kBuildFeatures, {8, 1}},
    {"KEEP_WEIGHTS", &Build::keep_weights, 0, 1, reg::kBuildFeatures, {9, 1}},
    {"DSP", &Build::dsp, 0, 1, reg::kBuildFeatures, {10, 1}},
    {"BUS", &Build::bus, 0, 2, reg::kBuildFeatures, {11, 2}},
    {"COMMAND_STAGES", &Build::command_stages, 1, 2, reg::kBuildFront, {0, 2}},
    {"QUANTISER_STAGES", &Build::quantiser_stages, 1, 31, reg::kBuildFront, {2, 5}},
    {"ADDRESS_STAGES", &Build::address_stages, 1, 31, reg::kBuildFront, {7, 5}},
    {"HASH_STAGES", &Build::hash_stages, 2, 63, reg::kBuildFront, {12, 6}},
    {"SRAM_STAGES", &Build::sram_stages, 0, 3, reg::kBuildFront, {18, 2}},
    {"MULTIPLIER_STAGES", &Build::multiplier_stages, 1, 12, reg::kBuildBack, {0, 4}},
    {"SUMMING_STAGES", &Build::summing_stages, 1, 15, reg::kBuildBack, {4, 4}},
    {"NORMALISER_STAGES", &Build::normaliser_stages, 7, 127, reg::kBuildBack, {8, 7}},
    {"UPDATE_STAGES", &Build::update_stages, 3, 31, reg::kBuildBack, {15, 5}},
    {"RESULT_STAGES", &Build::result_stages, 0, 2, reg::kBuildBack, {20, 2}},
};

enum class Depth : uint32_t { kShort, kBalanced, kDeep, kLeast };

// The parameters that give each block's depth. Later ones may depend on earlier ones.
struct Block {
  const char* name;
  uint32_t Build::*stages;
  uint32_t (*stages_at)(const Build&, Depth);
};

constexpr Block kBlocks[] = {
    {"multiplier", &Build::multiplier_stages, []([[maybe_unused]] const Build& build, Depth depth) {
      const uint32_t stages[] = {static_cast<uint32_t>(1),
                                 static_cast<uint32_t>(1),
                                 static_cast<uint32_t>(build.dsp != 0 ? 2 : 9),
                                 static_cast<uint32_t>(1)};
      return stages[static_cast<uint32_t>(depth)];
    }},
    {"command_queue", &Build::command_stages, []([[maybe_unused]] const Build& build, Depth depth) {
      const uint32_t stages[] = {static_cast<uint32_t>(1),
                                 static_cast<uint32_t>(2),
                                 static_cast<uint32_t>(2),
                                 static_cast<uint32_t>(1)};
      return stages[static_cast<uint32_t>(depth)];
    }},
    {"quantiser", &Build::quantiser_stages, []([[maybe_unused]] const Build& build, Depth depth) {
      const uint32_t stages[] = {static_cast<uint32_t>(1 + build.threshold_bits),
                                 static_cast<uint32_t>(2 + build.threshold_bits),
                                 static_cast<uint32_t>(3 - build.frozen + larger(2 * build.threshold_bits, 1) - 1),
                                 static_cast<uint32_t>(1 + build.threshold_bits)};
      return stages[static_cast<uint32_t>(depth)];
    }},
    {"address_generator", &Build::address_stages, []([[maybe_unused]] const Build& build, Depth depth) {
      const uint32_t stages[] = {static_cast<uint32_t>(1),
                                 static_cast<uint32_t>(2),
                                 static_cast<uint32_t>(build.split_by_wiring() != 0 ? 1 : build.cell_bits),
                                 static_cast<uint32_t>(1)};
      return stages[static_cast<uint32_t>(depth)];
    }},
    {"hash_unit", &Build::hash_stages, []([[maybe_unused]] const Build& build, Depth depth) {
      const uint32_t stages[] = {static_cast<uint32_t>(larger(2, build.basis_stages())),
                                 static_cast<uint32_t>(larger(6, build.basis_stages())),
                                 static_cast<uint32_t>(larger(build.term_steps() + build.lane_steps(), build.basis_stages())),
                                 static_cast<uint32_t>(larger(2, build.basis_stages()))};
      return stages[static_cast<uint32_t>(depth)];
    }},
    {"weight_sram", &Build::sram_stages, []([[maybe_unused]] const Build& build, Depth depth) {
      const uint32_t stages[] = {static_cast<uint32_t>(0),
                                 static_cast<uint32_t>(0),
                                 static_cast<uint32_t>(1),
                                 static_cast<uint32_t>(0)};
      return stages[static_cast<uint32_t>(depth)];
    }},
    {"summing_unit", &Build::summing_stages, []([[maybe_unused]] const Build& build, Depth depth) {
      const uint32_t stages[] = {static_cast<uint32_t>(clog2(build.lanes) + 1),
                                 static_cast<uint32_t>(clog2(build.lanes) + 2),
                                 static_cast<uint32_t>(clog2(build.lanes) + 2),
                                 static_cast<uint32_t>(1)};
      return stages[static_cast<uint32_t>(depth)];
    }},
    {"normaliser", &Build::normaliser_stages, []([[maybe_unused]] const Build& build, Depth depth) {
      const uint32_t stages[] = {static_cast<uint32_t>(build.dsp != 0 ? 2 * build.multiplier_stages + 10 : build.multiplier_stages + 19),
                                 static_cast<uint32_t>(build.dsp != 0 ? 2 * build.multiplier_stages + 10 : build.multiplier_stages + 19),
                                 static_cast<uint32_t>(build.dsp != 0 ? 2 * build.multiplier_stages + 34 : build.multiplier_stages + 67),
                                 static_cast<uint32_t>(build.basis != 0 ? 2 * build.multiplier_stages + 5 : 7)};
      return stages[static_cast<uint32_t>(depth)];
    }},
    {"update_unit", &Build::update_stages, []([[maybe_unused]] const Build& build, Depth depth) {
      const uint32_t stages[] = {static_cast<uint32_t>(3 + build.multiplier_stages * (build.multiplier + build.basis)),
                                 static_cast<uint32_t>(5 - build.multiplier + build.multiplier_stages * (build.multiplier + build.basis)),
                                 static_cast<uint32_t>(7 + build.multiplier_stages * (build.multiplier + build.basis)),
                                 static_cast<uint32_t>(3 + build.multiplier_stages * (build.multiplier + build.basis))};
      return stages[static_cast<uint32_t>(depth)];
    }},
    {"result_queue", &Build::result_stages, []([[maybe_unused]] const Build& build, Depth depth) {
      const uint32_t stages[] = {static_cast<uint32_t>(0),
                                 static_cast<uint32_t>(2),
                                 static_cast<uint32_t>(2),
                                 static_cast<uint32_t>(0)};
      return stages[static_cast<uint32_t>(depth)];
    }},
};

constexpr const Parameter& parameter_of(const Block& block) {
  const Parameter* parameter = kParameters;
  while (parameter->member != block.stages) ++parameter;
  return *parameter;
}

struct InputRegisters {
  uint32_t origin = 0;
  uint32_t shift = 0;
  uint32_t top = 0;
  uint32_t threshold_count = 0;
  uint32_t wrap_cells = 0;
  uint32_t stride = 0;
};

struct NetworkRegisters {
  uint32_t input_count = 0;
  uint32_t output_count = 0;
  uint32_t overlay_count = 0;
  uint32_t width = 0;
  uint32_t hash = 0;
  uint32_t polynomial = 0;
  uint32_t seed = 0;
  uint32_t base = 0;
  uint32_t size = 0;
  uint32_t shaped = 0;
  uint32_t rate = 0;
  uint32_t smoothing_gain = 0;
  uint32_t smoothing_decay = 0;
  InputRegisters input[kMaxInputs];
};

// Calls visit(address, value) on every descriptor register of the first `inputs` inputs.
template <class Registers, class Visit>
constexpr void for_each_register(Registers& registers, uint32_t network, uint32_t inputs, Visit visit) {
  visit(reg::input_count(network), registers.input_count);
  visit(reg::output_count(network), registers.output_count);
  visit(reg::overlay_count(network), registers.overlay_count);
  visit(reg::width(network), registers.width);
  visit(reg::hash(network), registers.hash);
  visit(reg::polynomial(network), registers.polynomial);
  visit(reg::seed(network), registers.seed);
  visit(reg::base(network), registers.base);
  visit(reg::size(network), registers.size);
  visit(reg::shaped(network), registers.shaped);
  visit(reg::rate(network), registers.rate);
  visit(reg::smoothing_gain(network), registers.smoothing_gain);
  visit(reg::smoothing_decay(network), registers.smoothing_decay);
  for (uint32_t i = 0; i < inputs; ++i) {
    visit(reg::origin(network, i), registers.input[i].origin);
    visit(reg::shift(network, i), registers.input[i].shift);
    visit(reg::top(network, i), registers.input[i].top);
    visit(reg::threshold_count(network, i), registers.input[i].threshold_count);
    visit(reg::wrap_cells(network, i), registers.input[i].wrap_cells);
    visit(reg::stride(network, i), registers.input[i].stride);
  }
}

enum class Register : uint8_t {
  kReserved,
  kId,
  kBuildMemory,
  kBuildDepth,
  kBuildShape,
  kBuildInput,
  kBuildQueues,
  kBuildFeatures,
  kBuildFront,
  kBuildBack,
  kControl,
  kStatus,
  kErrors,
  kIrqEnable,
  kStream,
  kCommand,
  kClear,
  kInput,
  kTarget,
  kResult,
  kWeightBank,
  kWeightOutput,
  kWeightAddress,
  kWeightData,
  kTableSelect,
  kTableData,
  kLoaded,
  kCounter,
  kNextResult,
  kStart,
  kEnable,
  kInputCount,
  kOutputCount,
  kOverlayCount,
  kWidth,
  kHash,
  kPolynomial,
  kSeed,
  kBase,
  kSize,
  kShaped,
  kRate,
  kSmoothingGain,
  kSmoothingDecay,
  kOrigin,
  kShift,
  kTop,
  kThresholdCount,
  kWrapCells,
  kStride,
};

constexpr const char* kRegisterNames[] = {
    "reserved",
    "ID",
    "BUILD_MEMORY",
    "BUILD_DEPTH",
    "BUILD_SHAPE",
    "BUILD_INPUT",
    "BUILD_QUEUES",
    "BUILD_FEATURES",
    "BUILD_FRONT",
    "BUILD_BACK",
    "CONTROL",
    "STATUS",
    "ERRORS",
    "IRQ_ENABLE",
    "STREAM",
    "COMMAND",
    "CLEAR",
    "INPUT",
    "TARGET",
    "RESULT",
    "WEIGHT_BANK",
    "WEIGHT_OUTPUT",
    "WEIGHT_ADDRESS",
    "WEIGHT_DATA",
    "TABLE_SELECT",
    "TABLE_DATA",
    "LOADED",
    "COUNTER",
    "NEXT_RESULT",
    "START",
    "ENABLE",
    "INPUT_COUNT",
    "OUTPUT_COUNT",
    "OVERLAY_COUNT",
    "WIDTH",
    "HASH",
    "POLYNOMIAL",
    "SEED",
    "BASE",
    "SIZE",
    "SHAPED",
    "RATE",
    "SMOOTHING_GAIN",
    "SMOOTHING_DECAY",
    "ORIGIN",
    "SHIFT",
    "TOP",
    "THRESHOLD_COUNT",
    "WRAP_CELLS",
    "STRIDE",
};

// By bit of ERRORS.
constexpr const char* kErrorCauses[] = {
    "ERRORS.ADDRESS. Reserved or unaligned address, wrong direction, or partial write",
    "ERRORS.BUSY. The register needs an idle accelerator, or a command was written with STREAM on",
    "ERRORS.VALUE. Value out of range, or a descriptor that failed its check",
    "ERRORS.OVERFLOW. A command was written with the queue full",
    "ERRORS.UNDERFLOW. RESULT was read with none ready, or NEXT_RESULT with none to wait for",
    "ERRORS.COMMAND. Unknown kind, or a network that is not enabled; a streamed sample like that is dropped",
    "ERRORS.PACKET. TLAST came before a sample's last beat. That part of a sample is dropped, and the next beat starts a new one",
};

// What an address is in one build.
struct Decoded {
  Register name = Register::kReserved;
  bool readable = false;
  bool writable = false;
  bool read_needs_idle = false;
  bool write_needs_idle = false;
  bool reshapes = false;  // a write disables the network
  uint8_t network = 0;
  uint8_t index = 0;      // in an array, or the input of a descriptor register
  uint32_t max = 0;       // largest value that a write may carry
};

constexpr uint32_t largest(uint32_t bits) { return bits >= 32 ? ~0U : (1U << bits) - 1; }

constexpr Decoded decode(const Build& build, uint32_t address) {
  if (address % 4 != 0) return {};
  if (address < reg::kDescriptors) {
    if (address == 0x000) return {Register::kId, true, false, false, false, false, 0, 0, largest(32)};
    if (address == 0x004) return {Register::kBuildMemory, true, false, false, false, false, 0, 0, largest(32)};
    if (address == 0x008) return {Register::kBuildDepth, true, false, false, false, false, 0, 0, largest(32)};
    if (address == 0x00C) return {Register::kBuildShape, true, false, false, false, false, 0, 0, largest(32)};
    if (address == 0x010) return {Register::kBuildInput, true, false, false, false, false, 0, 0, largest(32)};
    if (address == 0x014) return {Register::kBuildQueues, true, false, false, false, false, 0, 0, largest(32)};
    if (address == 0x018) return {Register::kBuildFeatures, true, false, false, false, false, 0, 0, largest(32)};
    if (address == 0x01C) return {Register::kBuildFront, true, false, false, false, false, 0, 0, largest(32)};
    if (address == 0x03C) return {Register::kBuildBack, true, false, false, false, false, 0, 0, largest(32)};
    if (address == 0x020) return {Register::kControl, false, true, false, false, false, 0, 0, largest(1)};
    if (address == 0x024) return {Register::kStatus, true, false, false, false, false, 0, 0, largest(32)};
    if (address == 0x028) return {Register::kErrors, true, true, false, false, false, 0, 0, largest(7)};
    if (address == 0x02C) return {Register::kIrqEnable, true, true, false, false, false, 0, 0, largest(2)};
    if (address == 0x030 && (build.stream_words != 0)) return {Register::kStream, true, true, false, false, false, 0, 0, largest(1)};
    if (address == 0x034) return {Register::kCommand, false, true, false, false, false, 0, 0, largest(6)};
    if (address == 0x038) return {Register::kClear, false, true, false, true, false, 0, 0, largest(2)};
    if (address >= 0x040 && address < reg::input(build.input_words())) return {Register::kInput, false, true, false, false, false, 0, static_cast<uint8_t>((address - 0x040) / 4), largest(32)};
    if (address >= 0x060 && address < reg::target(build.outputs)) return {Register::kTarget, false, true, false, false, false, 0, static_cast<uint8_t>((address - 0x060) / 4), largest(32)};
    if (address >= 0x080 && address < reg::result(build.outputs)) return {Register::kResult, true, false, false, false, false, 0, static_cast<uint8_t>((address - 0x080) / 4), largest(32)};
    if (address == 0x0A0) return {Register::kWeightBank, false, true, false, false, false, 0, 0, build.shared != 0 ? 0 : build.lanes - 1};
    if (address == 0x0A4) return {Register::kWeightOutput, false, true, false, false, false, 0, 0, build.outputs - 1};
    if (address == 0x0A8) return {Register::kWeightAddress, false, true, false, true, false, 0, 0, largest(build.address_bits())};
    if (address == 0x0AC) return {Register::kWeightData, true, true, true, true, false, 0, 0, largest(32)};
    if (address == 0x0B0 && (build.frozen == 0 || build.threshold_bits != 0 || build.basis != 0)) return {Register::kTableSelect, false, true, false, true, false, 0, 0, largest(23)};
    if (address == 0x0B4 && (build.frozen == 0 || build.threshold_bits != 0 || build.basis != 0)) return {Register::kTableData, false, true, false, true, false, 0, 0, largest(16)};
    if (address == 0x0B8) return {Register::kLoaded, true, true, false, false, false, 0, 0, largest(32)};
    if (address >= 0x0C0 && address < reg::counter(8) && (build.counters != 0)) return {Register::kCounter, true, false, true, true, false, 0, static_cast<uint8_t>((address - 0x0C0) / 4), largest(32)};
    if (address >= 0x0E0 && address < reg::next_result(build.outputs)) return {Register::kNextResult, true, false, false, false, false, 0, static_cast<uint8_t>((address - 0x0E0) / 4), largest(32)};
    if (address >= 0x100 && address < reg::start(64)) return {Register::kStart, false, true, false, false, false, 0, static_cast<uint8_t>((address - 0x100) / 4), largest(32)};
    return {};
  }
  if ((address - reg::kDescriptors) / 0x400 >= build.networks) return {};
  const auto network = static_cast<uint8_t>((address - reg::kDescriptors) / 0x400);
  if (address == reg::enable(network)) return {Register::kEnable, true, true, false, true, false, network, 0, largest(1)};
  if (address == reg::input_count(network)) return {Register::kInputCount, true, build.frozen == 0, false, true, true, network, 0, build.inputs};
  if (address == reg::output_count(network)) return {Register::kOutputCount, true, build.frozen == 0, false, true, true, network, 0, build.outputs};
  if (address == reg::overlay_count(network)) return {Register::kOverlayCount, true, build.frozen == 0, false, true, true, network, 0, build.overlays};
  if (address == reg::width(network)) return {Register::kWidth, true, build.frozen == 0, false, true, true, network, 0, build.cell_width};
  if (address == reg::hash(network)) return {Register::kHash, true, build.frozen == 0, false, true, true, network, 0, 2};
  if (address == reg::polynomial(network)) return {Register::kPolynomial, true, build.frozen == 0, false, true, true, network, 0, largest(build.hash_bits())};
  if (address == reg::seed(network) && (build.hash_mixed != 0)) return {Register::kSeed, true, build.frozen == 0, false, true, true, network, 0, largest(32)};
  if (address == reg::base(network)) return {Register::kBase, true, build.frozen == 0, false, true, true, network, 0, largest(build.address_bits())};
  if (address == reg::size(network)) return {Register::kSize, true, build.frozen == 0, false, true, true, network, 0, largest(build.address_bits() + 1)};
  if (address == reg::shaped(network) && (build.basis != 0)) return {Register::kShaped, true, build.frozen == 0, false, true, true, network, 0, largest(1)};
  if (address == reg::rate(network)) return {Register::kRate, true, true, false, true, false, network, 0, largest(build.factor_bits())};
  if (address == reg::smoothing_gain(network) && (build.smoothing != 0)) return {Register::kSmoothingGain, true, true, false, true, false, network, 0, largest(build.factor_bits())};
  if (address == reg::smoothing_decay(network) && (build.smoothing != 0)) return {Register::kSmoothingDecay, true, true, false, true, false, network, 0, largest(build.factor_bits())};
  const auto input = static_cast<uint8_t>(address / 0x20 % kMaxInputs);
  if (input >= build.inputs) return {};
  if (address == reg::origin(network, input)) return {Register::kOrigin, true, build.frozen == 0, false, true, true, network, input, largest(16)};
  if (address == reg::shift(network, input)) return {Register::kShift, true, build.frozen == 0, false, true, true, network, input, largest(4)};
  if (address == reg::top(network, input)) return {Register::kTop, true, build.frozen == 0, false, true, true, network, input, largest(build.level_bits)};
  if (address == reg::threshold_count(network, input) && (build.threshold_bits != 0)) return {Register::kThresholdCount, true, build.frozen == 0, false, true, true, network, input, largest(build.threshold_bits)};
  if (address == reg::wrap_cells(network, input) && (build.wrap != 0)) return {Register::kWrapCells, true, build.frozen == 0, false, true, true, network, input, largest(build.cell_bits)};
  if (address == reg::stride(network, input)) return {Register::kStride, true, build.frozen == 0, false, true, true, network, input, largest(build.hash_bits())};
  return {};
}

}  // namespace cmac

#endif  // CMAC_REGISTERS_HPP
