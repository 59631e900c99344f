#include "cmacsim/kit/live_network.hpp"

#include <sstream>

#include "cmacsim/data/table_dataset.hpp"
#include "cmacsim/network/methods.hpp"
#include "cmacsim/scenario/scenario_file.hpp"
#include "cmacsim/tuning/plan.hpp"

namespace cmacsim::kit {
namespace {

std::string bytes_of(const Scenario& scenario, const Columns& columns, const Network& network) {
  std::ostringstream out;
  write_weights_file(out, scenario, columns, network);
  return out.str();
}

}  // namespace

LiveNetwork::LiveNetwork(const std::string& bytes, const std::string& source) {
  std::istringstream file(bytes);
  saved_ = read_weights_file(file, source);
  const Network& network = saved_.network;
  learner_ = core_learner(network);
  encode_.emplace(network.ranges, network.inputs);
}

LiveNetwork LiveNetwork::fit(const std::vector<std::string>& settings, table::Table table,
                             table::ColumnChoice choice, const Progress& progress) {
  const std::string name = table.path;
  const Request request = load_request(name, settings);
  try {
    for (const char* start : {"series.", "control.", "data.test", "data.generator", "data.inputs",
                              "data.targets", "training.resume"}) {
      const std::string key = request.first_key_of(start);
      refuse_if(!key.empty(), key, "an estimator learns from its arrays alone; use cmacsim.run");
    }
    check_method(request, Backend::kCore);
    const auto data =
        std::make_shared<Dataset>(training_dataset(request, std::move(table), std::move(choice)));
    Plan plan = make_plan(read_problem(request, data), progress);
    const auto learner = core_learner(plan.network);
    const TrainingSection& training = plan.scenario.training;
    Trainer trainer(data->train, plan.network.input_codes(data->train), training);
    for (uint32_t epoch = 0; epoch < training.epochs; ++epoch) {
      show(progress, "Training", 1.0 * epoch / training.epochs);
      trainer.run_epoch(*learner);
    }
    learner->store(plan.network);
    LiveNetwork fitted(bytes_of(plan.scenario, data->columns, plan.network), name);
    fitted.notes = plan.notes;
    return fitted;
  } catch (const core::SettingError& error) {
    throw request.locate(error);
  }
}

const SavedNetwork& LiveNetwork::saved() {
  learner_->store(saved_.network);
  return saved_;
}

std::string LiveNetwork::bytes() {
  return bytes_of(saved().settings, saved_.columns, saved_.network);
}

void LiveNetwork::learn(Rows rows) {
  if (const size_t classes = columns().classes().size(); classes != 0)
    rows.encode_classes(classes, columns().usual_class);
  Trainer(rows, saved_.network.input_codes(rows), saved_.settings.training).run_epoch(*learner_);
}

std::optional<size_t> LiveNetwork::predict(const double* inputs, size_t rows, double* answers) {
  constexpr size_t kRowsAtOnce = core::kFewSamples;
  const size_t classes = columns().classes().size();
  const std::vector<core::OutputScale>& scales = saved_.network.scales;
  const size_t width = saved_.network.inputs.size();
  const size_t outputs = scales.size();
  size_t clamped = 0;
  for (size_t count = 0; (count = std::min(rows, kRowsAtOnce)) != 0;
       rows -= count, inputs += count * width) {
    uint16_t codes[kRowsAtOnce * cmac::kMaxInputs];
    const core::RowEncoder::Strays strays = (*encode_)(inputs, count, codes);
    if (!strays.are_finite) return {};
    clamped += strays.clamped;
    int32_t results[kRowsAtOnce * cmac::kMaxOutputs];
    learner_->recall_unscaled(codes, results, count);
    for (size_t row = 0; classes != 0 && row < count; ++row)
      answers[row] = cmac::class_of(results + row * outputs, classes, columns().usual_class);
    if (classes == 0) decode(scales, results, count * outputs, answers);
    answers += count * (classes != 0 ? 1 : outputs);
  }
  return clamped;
}

}  // namespace cmacsim::kit
