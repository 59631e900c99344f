#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <iostream>
#include <limits>

#include "cmacsim/cli/command.hpp"
#include "cmacsim/measure/findings.hpp"
#include "cmacsim/network/learner.hpp"
#include "table/bad_cell_error.hpp"

namespace cmacsim {
namespace {

struct PredictOptions {
  std::string weights;
  std::string table;
  std::string out;
  std::vector<std::string> missing;
};

table::ColumnChoice inputs_in(table::Table& table, const Columns& columns,
                              const std::string& weights) try {
  table::ColumnChoice choice = find_columns(table, columns, weights, false);
  match_labels(table, choice, columns);
  return choice;
} catch (const table::BadCellError& error) {
  throw error.for_option("--missing");
} catch (const InputError& error) {
  const std::string& target = columns.target_name(0);
  if (!boost::ends_with(target, "(k)") && !boost::ends_with(target, "(k-1)")) throw;
  throw InputError(fmt::format(
      "{}\nThis network is for a time series, so the table must hold its lagged columns, as the "
      "run's predictions.csv does. For a plain record, run the run's resolved.toml with data.test, "
      "training.resume and training.epochs = 0.",
      error.what()));
}

// NaN for a row that lacks an input, so that the output's rows line up with the table's.
std::vector<double> predictions_for(const Rows& rows, const std::vector<bool>& lacks_input,
                                    const SavedNetwork& saved, std::vector<std::string>& notes) {
  const Rows whole = rows.where([&](size_t row) { return !lacks_input[row]; });
  const std::vector<uint16_t> codes = saved.network.input_codes(whole);
  const std::vector<double> known = core_learner(saved.network)->predict(codes);
  note_clamped_inputs(notes, saved.network, saved.columns, codes, "new");
  if (whole.size() < rows.size()) {
    notes.push_back(fmt::format("The prediction is nan in the {} of {} rows that lack an input.",
                                rows.size() - whole.size(), rows.size()));
  }
  const size_t outputs = saved.columns.output_count();
  std::vector<double> predictions(rows.size() * outputs, std::numeric_limits<double>::quiet_NaN());
  for (size_t row = 0, next = 0; row < rows.size(); ++row) {
    if (!lacks_input[row])
      std::copy_n(&known[outputs * next++], outputs, &predictions[outputs * row]);
  }
  return predictions;
}

ExitStatus predict_rows(const PredictOptions& options) {
  if (!options.out.empty() && exists(std::filesystem::path(options.out) / "results.json")) {
    throw InputError(options.out,
                     "this folder holds a run's results, and predictions.csv belongs to them",
                     "Choose another folder with --out, or leave it out for standard output");
  }
  const std::string name = "predictions.csv";
  std::optional<OutputFolder> folder;
  if (!options.out.empty()) {
    refuse_to_replace({options.table}, options.out, {name});
    folder.emplace(options.out).reserve({name});
  }
  const SavedNetwork saved = read_weights_file(options.weights);
  std::vector<std::string> missing = saved.settings.data.missing;
  missing.insert(missing.end(), options.missing.begin(), options.missing.end());
  table::Table table = table::read_table(options.table, missing);
  table::ColumnChoice choice = inputs_in(table, saved.columns, options.weights);
  const Rows rows = rows_of(table, choice);
  const std::vector<double> predictions =
      predictions_for(rows, table::find_missing_rows(table, choice), saved, choice.notes);
  for (const std::string& note : choice.notes) fmt::print(stderr, "Note: {}\n", note);

  if (!folder) {
    write_predictions(std::cout, saved.columns, rows, predictions);
    return kExitPass;
  }
  write_predictions(folder->open(name), saved.columns, rows, predictions);
  folder->commit();
  return kExitPass;
}

}  // namespace

Command predict_command() {
  const auto options = std::make_shared<PredictOptions>();
  return {"predict",
          "Predict new rows with trained weights, bit for bit as the accelerator would",
          "  cmacsim predict cmacsim-out/weights.cmac new.csv > predicted.csv",
          {{"WEIGHTS", "", "The weights.cmac of a run", &options->weights},
           {"TABLE", "", "Rows that hold the network's inputs", &options->table},
           {"--missing", "TEXT", "A marker of a missing value; such a row's prediction is nan",
            &options->missing},
           {"--out", "DIR", "Write DIR/predictions.csv, not standard output", &options->out}},
          [options] { return predict_rows(*options); }};
}

}  // namespace cmacsim
