#include "cmacsim/extra_tables.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cmacsim/series.hpp"
#include "table/csv_writer.hpp"

namespace cmacsim {
namespace {

void write_free_run(std::ostream& out, const Dataset& data, const Fit& fit) {
  const Series& series = *data.series;
  const std::pair<const char*, std::vector<double>> groups[] = {
      {"", series.test_outputs(data.test.targets)},
      {"one-step ", series.test_outputs(fit.predictions)},
      {"free-run ", fit.free_run_outputs}};
  const size_t outputs = data.test.target_count;
  table::CsvWriter csv(out);
  csv.text("step");
  for (const auto& [prefix, values] : groups) {
    for (size_t i = 0; i < outputs; ++i) csv.text(prefix + series.columns.target_name(i));
  }
  csv.end_row();
  for (size_t row = 0; row < data.test.size(); ++row) {
    csv.number(series.lagging.longest + row + 1);
    for (const auto& [prefix, values] : groups) {
      for (size_t i = 0; i < outputs; ++i) csv.number(values[row * outputs + i]);
    }
    csv.end_row();
  }
}

void write_slopes(std::ostream& out, const Dataset& data, const Fit& fit) {
  const size_t inputs = data.test.input_count;
  const size_t slopes = inputs * data.test.target_count;
  table::CsvWriter csv(out);
  for (size_t i = 0; i < inputs; ++i) csv.text(data.columns.input_name(i));
  for (size_t i = 0; i < slopes; ++i) {
    csv.text(fmt::format("d {} / d {}", data.columns.target_name(i / inputs),
                         data.columns.input_name(i % inputs)));
  }
  csv.end_row();
  for (size_t row = 0; row < data.test.size(); ++row) {
    for (size_t i = 0; i < inputs; ++i) csv.number(data.test.inputs[row * inputs + i]);
    for (size_t i = 0; i < slopes; ++i) csv.number(fit.slopes[row * slopes + i]);
    csv.end_row();
  }
}

}  // namespace

void write_extra_tables(OutputFolder& folder, const Dataset& data, const Fit& fit) {
  if (fit.free_run) write_free_run(folder.open("free_run.csv"), data, fit);
  if (!fit.slopes.empty()) write_slopes(folder.open("slopes.csv"), data, fit);
}

Json free_run_series(const Dataset& data, const Fit& fit) {
  constexpr size_t kMostSteps = 5000;
  const Series& series = *data.series;
  const size_t outputs = data.test.target_count;
  const std::vector<double> measured = series.test_outputs(data.test.targets);
  Json list = Json::array();
  for (size_t output = 0; output < outputs; ++output) {
    Json json = {{"name", series.columns.target_name(output)}};
    for (size_t row = 0; row < data.test.size(); row += 1 + data.test.size() / kMostSteps) {
      json["step"].push_back(series.lagging.longest + row + 1);
      json["measured"].push_back(measured[row * outputs + output]);
      json["free_run"].push_back(fit.free_run_outputs[row * outputs + output]);
    }
    list.push_back(json);
  }
  return list;
}

}  // namespace cmacsim
