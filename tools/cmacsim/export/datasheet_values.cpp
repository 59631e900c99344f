#include <fmt/ranges.h>

#include "cmacsim/export/values.hpp"
#include "cmacsim/network/fixed_scaling.hpp"
#include "cmacsim/target/memories.hpp"

namespace cmacsim::exporting {
namespace {

// Those that the back end did not measure are left out.
constexpr std::pair<const char*, const char*> kDatasheetFigures[] = {
    {"/accuracy/test_accuracy", "Share of the test rows that get the right class"},
    {"/accuracy/baseline_test_accuracy", "The same for answering with the commonest"},
    {"/accuracy/test_rmse", "RMSE on the test rows"},
    {"/accuracy/baseline_test_rmse", "The same for answering with the mean"},
    {"/control/learned/rmse", "RMS error of the closed loop"},
    {"/control/recovered/rmse", "The same with the changed load, which these weights have learned"},
    {"/learning/mean_steps", "Steps in an episode, over the later half of the learning"},
    {"/composite/networks", "Parts of this composite network"},
    {"/rows/train", "Training rows"},
    {"/rows/test", "Test rows"},
    {"/latency/recall/p50", "Recall latency, median, in cycles"},
    {"/latency/recall/max", "Recall latency, worst seen, in cycles"},
    {"/throughput/cycles_per_recall", "Cycles for each recall, sustained"},
    {"/throughput/cycles_per_train", "Cycles for each training step, sustained"},
    {"/effective/rate", "Learning rate"},
    {"/memory/kib", "Weight memory, in KiB"},
    {"/energy/recall_nj", "Energy of a recall, in nJ"},
    {"/energy/train_nj", "Energy of a training step, in nJ"},
    {"/cosim/operations", "Operations compared between model and RTL"},
    {"/cosim/value_mismatches", "Value mismatches"},
    {"/cosim/cycle_mismatches", "Cycle mismatches"},
};

std::string shown(const Json& number) {
  return number.is_number_float() ? fmt::format("{:.4g}", number.get<double>()) : number.dump();
}

std::string figure_rows(const Results& trained) {
  std::string text;
  for (const auto& [place, label] : kDatasheetFigures) {
    const Json::json_pointer pointer(place);
    if (!trained.figures.contains(pointer)) continue;
    text += fmt::format("| {} | {} |\n", label, shown(trained.figures.at(pointer)));
  }
  return text.substr(0, text.size() - 1);
}

std::string memory_rows(const core::Design& design) {
  std::map<std::tuple<std::string, uint32_t, uint32_t, uint32_t, bool>, uint32_t> copies;
  for (const Memory& memory : memories_of(design))
    copies[{memory.block, memory.rows, memory.width, memory.parts, memory.has_one_port}] +=
        memory.copies;
  std::vector<std::string> rows;
  for (const auto& [shape, count] : copies) {
    const auto& [block, depth, width, parts, has_one_port] = shape;
    rows.push_back(fmt::format("| `{}` | {} | {} | {} | {} | {} |", block, count, depth, width,
                               parts, has_one_port ? 1 : 2));
  }
  return fmt::to_string(fmt::join(rows, "\n"));
}

std::string label_rows(const Columns& columns) {
  std::vector<std::string> rows;
  for (const auto& [column, labels] : columns.labels) {
    for (size_t i = 0; i < labels.size(); ++i)
      rows.push_back(fmt::format("| {} | {} | {} |", markdown_text(columns.names[column]), i,
                                 markdown_text(labels[i])));
  }
  return fmt::to_string(fmt::join(rows, "\n"));
}

std::string stream_rows(const cmac::Build& build) {
  return fmt::format(
      "| `s_axis_*` | AXI4-Stream in, {} bits. A sample is {} words of input codes, two to a word "
      "with the first in the low half, then {} of targets, padded to whole beats. TUSER is as the "
      "COMMAND register |\n"
      "| `m_axis_*` | AXI4-Stream out, {} bits: a word for each output, the first lowest |",
      32 * build.stream_words, build.input_words(), build.outputs, 32 * build.outputs);
}

}  // namespace

Values datasheet_values(const Plan& plan, const Results& trained) {
  const Network& network = trained.network;
  const Columns& columns = plan.data->columns;
  const cmac_scaling scaling = fixed_scaling(network, plan.scenario.control.active());
  const auto input_row = [&](size_t i) {
    const core::InputSettings& input = network.inputs[i];
    return fmt::format("| {} | {} | {} | {} | {} | {}{} | {} | {} | {} |", i,
                       markdown_text(columns.input_name(i)), network.ranges[i].low,
                       network.ranges[i].high, network.steps(i), input.levels,
                       input.thresholds.empty() ? "" : ", unequal", input.wraps ? "yes" : "no",
                       input.knee, scaling.inputs[i].fraction_bits);
  };
  const auto output_row = [&](size_t i) {
    const std::string name = columns.output_name(i);
    const bool is_tested = trained.figures.contains("accuracy");
    return fmt::format("| {} | {} | {} | {} | {} | {} |", i, markdown_text(name),
                       network.scales[i].center, network.scales[i].unit,
                       is_tested ? shown(trained.figures["accuracy"]["targets"][name]["test_rmse"])
                                 : "Not measured",
                       scaling.outputs[i].fraction_bits);
  };
  const auto parameter_row = [&](size_t i) {
    const cmac::Parameter& parameter = cmac::kParameters[i];
    return fmt::format("| {} | {} |", parameter.name, trained.design.build.*parameter.member);
  };
  return {{"TITLE", markdown_text(plan.request.file.filename().string())},
          {"FIGURES", figure_rows(trained)},
          {"TRANSFER", trained.figures.at("scenario").at("platform").at("transfer")},
          {"INPUT_TABLE", lines(network.ranges.size(), input_row)},
          {"OUTPUT_TABLE", lines(network.scales.size(), output_row)},
          {"LABEL_TABLE", label_rows(columns)},
          {"STREAM_PORTS", stream_rows(trained.design.build)},
          {"MEMORY_TABLE", memory_rows(trained.design)},
          {"BANK_DEPTH", std::to_string(trained.design.build.bank_depth)},
          {"PARAMETER_TABLE", lines(std::size(cmac::kParameters), parameter_row)}};
}

}  // namespace cmacsim::exporting
