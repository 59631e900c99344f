#include "cmacsim/export/contents.hpp"
#include "core/cmac.hpp"
#include "testbench/harness/job_image.hpp"

namespace cmacsim::exporting {
namespace {

// With a decimal point, and every digit that it takes to read back the same.
std::string double_list(const double* values, size_t count) {
  return fmt::format("{:#}", fmt::join(values, values + count, ", "));
}

// A register's address tells which input it belongs to, and they come in the members' order.
std::string register_lines(const cmac::NetworkRegisters& registers) {
  std::vector<uint32_t> common;
  std::vector<std::vector<uint32_t>> inputs(registers.input_count);
  const uint32_t first = cmac::reg::origin(0, 0);
  const uint32_t stride = cmac::reg::origin(0, 1) - first;
  cmac::for_each_register(registers, 0, registers.input_count, [&](uint32_t at, uint32_t value) {
    (at < first ? common : inputs[(at - first) / stride]).push_back(value);
  });
  const auto input_line = [&](size_t i) {
    return fmt::format("        {{{}}},", fmt::join(inputs[i], ", "));
  };
  return fmt::format("    {},\n    {{\n{}\n    }},", fmt::join(common, ", "),
                     lines(inputs.size(), input_line));
}

std::string example_rows(const Trained& trained) {
  constexpr size_t kMostRows = 8;
  const Rows rows = trained.data.test.where([](size_t row) { return row < kMostRows; });
  const std::vector<uint16_t> codes = trained.network.input_codes(rows);
  core::Cmac cmac(trained.network.descriptor, trained.network.weight_bits);
  cmac.weights() = trained.network.weights;
  return lines(rows.size(), [&](size_t row) {
    std::vector<int32_t> results(rows.target_count);
    cmac.recall(&codes[row * rows.input_count], results.data());
    return fmt::format("    {{{{{}}}, {{{}}}}},",
                       double_list(&rows.inputs[row * rows.input_count], rows.input_count),
                       double_list(trained.network.decode(results).data(), results.size()));
  });
}

}  // namespace

Values firmware_values(const Trained& trained) {
  const ScaledNetwork& network = trained.network;
  const Columns& columns = trained.data.columns;
  const auto input_scale = [&](size_t i) {
    const core::InputSettings& input = network.settings.inputs[i];
    const core::InputRange range = network.ranges[i];
    return fmt::format("    {{{}, {:#}, {:#}, {}, {}, {:#}}},",
                       string_literal(columns.input_name(i)), range.low, range.high,
                       network.descriptor.registers.input[i].top + 1, input.wraps, input.knee);
  };
  const auto output_scale = [&](size_t i) {
    return fmt::format("    {{{}, {:#}, {:#}}},", string_literal(columns.target_name(i)),
                       network.scales[i].center, network.scales[i].unit);
  };
  return {{"INPUTS", std::to_string(network.ranges.size())},
          {"OUTPUTS", std::to_string(network.scales.size())},
          {"INPUT_SCALES", lines(network.ranges.size(), input_scale)},
          {"OUTPUT_SCALES", lines(network.scales.size(), output_scale)},
          {"REGISTERS", register_lines(network.descriptor.registers)},
          {"OFFSETS", initialiser_lines(testbench::flatten(network.descriptor.offsets))},
          {"THRESHOLDS", initialiser_lines(testbench::flatten(network.descriptor.thresholds))},
          {"BUMP", initialiser_lines(network.descriptor.bump)},
          {"WEIGHT_LIST", initialiser_lines(network.weights)},
          {"EXAMPLE_ROWS", example_rows(trained)}};
}

}  // namespace cmacsim::exporting
