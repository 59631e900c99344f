#include <fmt/ranges.h>

#include "cmacsim/export/values.hpp"
#include "cmacsim/network/compositions.hpp"
#include "cmacsim/network/fixed_scaling.hpp"
#include "cmacsim/network/learner.hpp"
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

// The first part's names are also those of the network as a whole.
std::string part_text(const core::Descriptor& part, size_t n) {
  const auto table = [](const char* name, const std::vector<uint16_t>& values) {
    return fmt::format("inline constexpr uint16_t {}[] = {{\n{}\n}};\n", name,
                       initialiser_lines(values));
  };
  return fmt::format(
      "{}namespace part{} {{\ninline constexpr NetworkRegisters kRegisters = {{\n{}\n}};\n{}{}{}}} "
      " // namespace part{}",
      n == 0 ? "inline " : "", n, register_lines(part.registers),
      table("kOffsets", testbench::flatten(part.offsets)),
      table("kThresholds", testbench::flatten(part.thresholds)), table("kBump", part.bump), n);
}

std::string plan_text(const cmac::CompositePlan& plan) {
  const std::array<int64_t, 14> numbers = {
      plan.inputs,  plan.targets,    plan.networks,      plan.kept_networks, plan.parts,
      plan.modules, plan.groups,     plan.fraction_bits, plan.steps,         plan.stage_steps,
      plan.goal,    plan.cell_width, plan.hidden_levels, plan.wrapping};
  const auto sources = [&](size_t n) {
    return fmt::format("        {{{}, {}}},", plan.sources[n][0], plan.sources[n][1]);
  };
  return fmt::format("    Composition{{{}}}, {},\n    {{{}}},\n    {{\n{}\n    }},",
                     static_cast<int>(plan.composition), fmt::join(numbers, ", "),
                     fmt::join(plan.levels, plan.levels + plan.inputs, ", "),
                     lines(plan.networks, sources));
}

// As cmac::PackedWeights reads them.
std::vector<uint8_t> packed(const std::vector<int32_t>& weights, uint32_t bits) {
  std::vector<uint8_t> bytes((weights.size() * bits + 7) / 8);
  for (size_t bit = 0; bit < weights.size() * bits; ++bit)
    bytes[bit / 8] |= (weights[bit / bits] >> bit % bits & 1) << bit % 8;
  return bytes;
}

Values example_rows(const Rows& test, const Network& network, const Columns& columns) {
  const uint32_t classes = columns.classes().size();
  constexpr size_t kMostRows = 8;
  const Rows rows = test.where([](size_t row) { return row < kMostRows; });
  const std::vector<uint16_t> codes = network.input_codes(rows);
  const std::vector<double> outputs = core_learner(network)->predict(codes);
  const std::vector<int32_t> results =
      network.target_codes({rows.input_count, rows.target_count, rows.inputs, outputs});
  const auto in_units = [&](size_t row) {
    return fmt::format("    {{{{{}}}, {{{}}}}},",
                       double_list(&rows.inputs[row * rows.input_count], rows.input_count),
                       double_list(&outputs[row * rows.target_count], rows.target_count));
  };
  const auto in_integers = [&](size_t row) {
    const uint16_t* inputs = &codes[row * rows.input_count];
    const int32_t* wanted = &results[row * rows.target_count];
    return fmt::format("    {{{{{{{}}}}}, {{{}}}}},",
                       fmt::join(inputs, inputs + rows.input_count, ", "),
                       fmt::join(wanted, wanted + rows.target_count, ", "));
  };
  std::vector<uint32_t> answers(rows.size());
  for (size_t row = 0; classes != 0 && row < rows.size(); ++row)
    answers[row] = cmac::class_of(&outputs[row * rows.target_count], classes, columns.usual_class);
  return {{"EXAMPLE_CLASSES", fmt::to_string(fmt::join(answers, ", "))},
          {"EXAMPLE_ROWS", lines(rows.size(), in_units)},
          {"EXAMPLE_CODES", lines(rows.size(), in_integers)}};
}

std::string scaling_text(const cmac_scaling& scaling) {
  const auto gain = [](cmac_gain each) {
    return fmt::format("{{{}, {}}}", each.mantissa, each.shift);
  };
  const auto input = [&](size_t i) {
    const cmac_input_scale& in = scaling.inputs[i];
    return fmt::format("        {{{}, {}, {}, {}, {}, {}, {}}},", in.fraction_bits, in.knee, in.low,
                       in.high, gain(in.to_steps), in.steps, in.wraps);
  };
  const auto output = [&](size_t i) {
    const cmac_output_scale& out = scaling.outputs[i];
    return fmt::format("        {{{}, {}, {}, {}}},", out.fraction_bits, out.center,
                       gain(out.to_value), gain(out.to_result));
  };
  return fmt::format("    {}, {},\n    {{\n{}\n    }},\n    {{\n{}\n    }},", scaling.input_count,
                     scaling.output_count, lines(scaling.input_count, input),
                     lines(scaling.output_count, output));
}

std::string label_lists(const Columns& columns) {
  std::vector<std::string> lists;
  const auto add = [&](const std::string& name, table::Labels labels) {
    if (labels.empty()) return;
    for (std::string& label : labels) label = string_literal(label);
    lists.push_back(
        fmt::format("inline constexpr const char* {}[] = {{{}}};", name, fmt::join(labels, ", ")));
  };
  for (size_t i = 0; i < columns.inputs.size(); ++i)
    add(fmt::format("kCategories{}", i), columns.categories(i));
  add("kClassNames", columns.classes());
  return fmt::to_string(fmt::join(lists, "\n"));
}

}  // namespace

Values firmware_values(const Plan& plan, const Results& trained) {
  const Network& network = trained.network;
  const Columns& columns = plan.data->columns;
  const auto input_scale = [&](size_t i) {
    const core::InputSettings& input = network.inputs[i];
    const core::InputRange range = network.ranges[i];
    return fmt::format("    {{{}, {:#}, {:#}, {}, {}, {:#}}},",
                       string_literal(columns.input_name(i)), range.low, range.high,
                       network.steps(i), input.wraps, input.knee);
  };
  const auto output_scale = [&](size_t i) {
    return fmt::format("    {{{}, {:#}, {:#}}},", string_literal(columns.output_name(i)),
                       network.scales[i].center, network.scales[i].unit);
  };
  uint64_t weights = 0;
  const auto part_entry = [&](size_t n) {
    return fmt::format(
        "    {{{{&part{0}::kRegisters, part{0}::kOffsets, part{0}::kThresholds, part{0}::kBump}}, "
        "{1}}},",
        n, std::exchange(weights, weights + network.parts[n].weight_count()));
  };
  const std::vector<uint8_t> bytes = packed(network.weights, network.weight_bits);
  const CompositionTraits& traits = traits_of(network.combination.composition);
  Values values = {
      {"INPUTS", std::to_string(network.ranges.size())},
      {"OUTPUTS", std::to_string(network.scales.size())},
      {"INPUT_SCALES", lines(network.ranges.size(), input_scale)},
      {"OUTPUT_SCALES", lines(network.scales.size(), output_scale)},
      {"PARTS", lines(network.parts.size(),
                      [&](size_t n) { return part_text(trained.design.networks[n], n); })},
      {"PART_LIST", lines(network.parts.size(), part_entry)},
      {"PLAN", plan_text(network.combination)},
      {"ALGORITHM", traits.algorithm},
      {"ALGORITHM_HEADER", traits.header},
      {"WEIGHT_BYTES", initialiser_lines(bytes)},
      {"WEIGHT_BYTE_COUNT", std::to_string(bytes.size())},
      {"CLASSES", std::to_string(columns.classes().size())},
      {"USUAL_CLASS", std::to_string(columns.usual_class)},
      {"LABEL_LISTS", label_lists(columns)},
      {"FIXED_SCALING", scaling_text(fixed_scaling(network, plan.scenario.control.active()))}};
  values.merge(example_rows(plan.data->test, network, columns));
  return values;
}

}  // namespace cmacsim::exporting
