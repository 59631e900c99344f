#include "cmacsim/report.hpp"

#include <nlohmann/json.hpp>

#include "cmacsim/extra_tables.hpp"
#include "cmacsim/profile_json.hpp"
#include "support/tool_runner.hpp"
#include "testbench/rtl_backend/rtl_sources.hpp"

namespace cmacsim {
namespace {

Json fit_series(const Dataset& data, const Fit& fit, const std::optional<Fit>& reference) {
  constexpr size_t kMostRows = 5000;
  const size_t targets = data.test.target_count;
  const size_t shown = std::min(data.test.size(), kMostRows);
  Json series = Json::array();
  for (size_t target = 0; target < targets; ++target) {
    const auto sample = [&](const std::vector<double>& values) {
      Json picked = Json::array();
      for (size_t i = 0; i < shown; ++i) {
        picked.push_back(values[i * data.test.size() / shown * targets + target]);
      }
      return picked;
    };
    series.push_back({{"name", data.columns.target_name(target)},
                      {"actual", sample(data.test.targets)},
                      {"predicted", sample(fit.predictions)},
                      {"reference", reference ? sample(reference->predictions) : Json()}});
  }
  return series;
}

Json curve_series(const Fit& fit, const std::optional<Fit>& reference) {
  Json series;
  for (size_t i = 0; i < fit.curve.size(); ++i) {
    series["epoch"].push_back(fit.curve[i].epoch);
    series["online_rmse"].push_back(fit.curve[i].online);
    series["frozen_train_rmse"].push_back(fit.curve[i].frozen_train);
    series["frozen_test_rmse"].push_back(fit.curve[i].frozen_test);
    if (reference) series["reference_test_rmse"].push_back(reference->curve[i].frozen_test);
  }
  return series;
}

}  // namespace

Json report_series(const Dataset& data, const Results& results) {
  Json series = Json::object();
  if (results.charts) series["study"] = *results.charts;
  if (results.fit) {
    series["fit"] = fit_series(data, *results.fit, results.reference);
    series["learning_curve"] = curve_series(*results.fit, results.reference);
    if (results.fit->free_run) series["free_run"] = free_run_series(data, *results.fit);
  }
  if (!results.timing) return series;
  series["latency_histogram"] = {{"recall", results.timing->recall_latency},
                                 {"end_to_end", results.timing->end_to_end_latency}};
  if (results.rv32 && results.design) {
    series["timelines"] = timeline_series(results.rv32->firmware.profile, results.design->build);
  }
  if (const auto& comparison = results.timing->simulation.comparison) {
    for (const testbench::CyclePair& pair : comparison->end_cycles) {
      series["cycles"]["operation"].push_back(pair.operation);
      series["cycles"]["model"].push_back(pair.model);
      series["cycles"]["rtl"].push_back(pair.rtl);
    }
  }
  return series;
}

std::string json_text(const Json& json, int indent) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

void write_report(OutputFolder& folder, const Json& input) {
  const std::string input_name = "report-input.json";
  folder.open(input_name) << json_text(input);
  folder.close(input_name);
  const std::filesystem::path input_path = absolute(folder.staged(input_name));
  const ToolResult drawn = run_tool({CMACSIM_PYTHON, resource_dir() / "tools/report", input_path,
                                     absolute(folder.staged("report.html"))});
  if (drawn.status != 0) {
    throw InputError(drawn.output +
                     "report.html could not be drawn. It needs python3-matplotlib and "
                     "python3-jinja2; --no-report leaves it out.");
  }
  remove(input_path);
}

}  // namespace cmacsim
